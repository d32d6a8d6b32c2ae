import { expect, it } from "vitest";
import { PULLING, startServer } from "../support/language-server";

const text = `{ "message": "When?", "requestedSchema": { "type": "object", "properties": {
  "seat": { "type": "string", "enum": ["w"], "enumNames": ["Window"] },
  "da"
} } }`;
const position = { line: 2, character: 5 };

async function dateField(snippetSupport) {
  const textDocument = { ...PULLING.textDocument, completion: { completionItem: { snippetSupport } } };
  const server = await startServer({ "ask.json": text }, { capabilities: { ...PULLING, textDocument } });
  await server.open("ask.json");
  return (await server.ask("completion", "ask.json", { position })).find(({ label }) => label === "date field");
}

it("replaces the typed string with a snippet", async () => {
  expect(await dateField(true)).toMatchObject({
    filterText: '"date field"',
    textEdit: {
      range: { start: { character: 2 }, end: { character: 6 } },
      newText: expect.stringContaining('"${1:day}": {'),
    },
  });
});

it("gives plain text to a client that takes no snippets", async () => {
  expect(JSON.parse(`{${(await dateField(false)).textEdit.newText}}`).day.format).toBe("date");
});

it("offers a refactoring among the code actions", async () => {
  const server = await startServer({ "ask.json": text });
  await server.open("ask.json");
  const start = { line: 1, character: 4 };
  const context = { diagnostics: [], only: ["refactor"] };
  const [action] = await server.ask("codeAction", "ask.json", { range: { start, end: start }, context });
  expect(server.edited("ask.json", action.edit)).toContain('"title": "Window"');
});
