import { expect, test } from "vitest";
import { PULLING, startServer } from "../support/language-server";
import { asking } from "../support/samples";

const twoFields = (format) =>
  asking(
    ["a", "b"].map((name) => `\n      ${name}: { description: "Day", type: "string", format: "${format}" },`).join(""),
  );
const BROKEN = twoFields("datte");

async function actionsAtFirstFinding(only) {
  const server = await startServer({ "a.ts": BROKEN });
  await server.open("a.ts");
  const [{ range }] = await server.diagnostics("a.ts");
  return { server, actions: await server.ask("codeAction", "a.ts", { range, context: { diagnostics: [], only } }) };
}

test("the safe fix comes first and carries the document's version; the suppression comes last", async () => {
  const { server, actions } = await actionsAtFirstFinding(["quickfix"]);
  expect(actions[0]).toMatchObject({
    isPreferred: true,
    edit: { documentChanges: [{ textDocument: { version: 1 } }] },
  });
  await server.change("a.ts", server.edited("a.ts", actions.at(-1).edit));
  expect(await server.diagnostics("a.ts")).toMatchObject([{ range: { start: { line: 7 } } }]);
});

test("fix-all mends every finding that has a safe fix", async () => {
  const { server, actions } = await actionsAtFirstFinding(["source.fixAll"]);
  expect(actions).toMatchObject([{ kind: "source.fixAll.mcpElicit" }]);
  expect(server.edited("a.ts", actions[0].edit)).toBe(twoFields("date"));
});

test("a fix that cannot be made is disabled, with the reason", async () => {
  const files = {
    "a.ts": asking('password: { description: "Yours", type: "string" }'),
    "mcp-elicit.json": '{ "revision": "2025-06-18" }',
  };
  const textDocument = { ...PULLING.textDocument, codeAction: { disabledSupport: true } };
  const server = await startServer(files, { capabilities: { ...PULLING, textDocument } });
  await server.open("a.ts");
  const { range } = (await server.diagnostics("a.ts")).find(({ code }) => code === "sensitive-field");
  const [action] = await server.ask("codeAction", "a.ts", { range, context: { diagnostics: [] } });
  expect(action.disabled.reason).toMatch(/2025-06-18 has no URL mode/);
  expect(action.edit).toBeUndefined();
});
