import assert from "node:assert/strict";
import * as vscode from "vscode";
import { diagnosticOf, openFiles, test, until } from "../../support/editor/host";
import { MISSPELT } from "../../support/editor/servers";

test("the formats are offered inside the string, in a Markdown fence", async () => {
  const { document } = await openFiles({ "guide.md": `# Guide\n\n\`\`\`ts\n${MISSPELT}\n\`\`\`\n` });
  const { range } = await until(() => diagnosticOf(document.uri, "unknown-format"));
  const inside = range.start.translate(0, 3);
  const { items } = await vscode.commands.executeCommand("vscode.executeCompletionItemProvider", document.uri, inside);
  const date = items.find(({ label }) => label === "date-time");
  assert.equal(document.getText(date.range.replacing ?? date.range), '"datte"');
});

test("a contributed snippet inserts a whole request", async () => {
  const { document } = await openFiles({ "request.json": "" });
  await vscode.commands.executeCommand("editor.action.insertSnippet", { langId: "json", name: "Form request" });
  await until(() => document.getText() !== "");
  assert.deepEqual(JSON.parse(document.getText()).params.requestedSchema.required, ["city"]);
});
