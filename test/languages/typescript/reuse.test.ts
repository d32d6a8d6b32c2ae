import { expect, test } from "vitest";
import { ruleExamples } from "../../fuzz/inputs";
import { dice, mutant, pick } from "../../fuzz/mutate";
import { openProject } from "../../support/project";

const tool = (name, handling) => `server.registerTool("${name}", {}, async () => {
  const result = await server.server.elicitInput({ message: "Go on?", requestedSchema: schema });
  ${handling}
});
`;
const SERVER = `const schema = { type: "object", properties: { confirm: { type: "boolean", description: "For good" } } };
const YES = "accept";
function erase() {}
${tool("first", "await erase(result.content.confirm);")}
${tool("second", "if (result.action === YES) await erase();")}
${tool("third", 'if (result.action === "accept" && result.content?.confirm) await erase();')}
${tool("fourth", 'if (result.action !== "accept") return; await wipe();')}`;

async function stateOf({ service, path }) {
  const findings = (await service.findings(path)).map(({ rule, at, message }) => ({ rule, at, message }));
  return { findings, handlings: (await service.requests(path)).map(({ flow }) => flow?.handlings) };
}

/** After each edit, the open document reads just as the same text does from the disk. */
async function typeThrough(texts) {
  const project = openProject("");
  for (const [version, text] of texts.entries()) {
    project.service.open({ path: project.path, text, version });
    expect(await stateOf(project), text).toEqual(await stateOf(openProject(text)));
  }
}

test("an edit elsewhere moves a function's walks, and does not repeat them", async () => {
  const project = openProject("");
  const tracesAfter = async (text, version) => {
    project.service.open({ path: project.path, text, version });
    return (await stateOf(project)).handlings[3][0].traces;
  };
  expect(await tracesAfter(SERVER, 1)).toBe(await tracesAfter(SERVER.replace("Go on?", "Really go on?"), 2));
});

test.each([
  ["text above it", "Go on?", "Really go on?"],
  ["its form", "confirm: {", "proceed: {"],
  ["its form's kind", '"boolean"', '"string"'],
  ["a constant that it reads", 'YES = "accept"', 'YES = "decline"'],
  ["a function that it calls", "function erase() {}", "function erase(sure) { if (!sure) throw new Error(); }"],
  ["which names are declared", "function erase() {}", "function erase() {}\nconst wipe = () => {};"],
])("a function's walks follow a change to %s", (_, before, after) =>
  typeThrough([SERVER, SERVER.replace(before, after), SERVER]),
);

test("any series of edits reads as its last text does", async () => {
  const roll = dice(7);
  const servers = [SERVER, ...ruleExamples().flatMap(({ files }) => files["example.ts"] ?? [])];
  for (let series = 0; series < 40; series++) {
    const start = series % 2 ? SERVER : `${pick(roll, servers)}\n${SERVER}`;
    const edited = () => mutant([{ files: { "server.ts": start } }], roll).files["server.ts"];
    await typeThrough([start, edited(), start, edited(), edited()]);
  }
});
