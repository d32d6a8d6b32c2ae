import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { diagnosticOf, openFiles, test, until } from "../../support/editor/host";
import { CORRECT, MISSPELT } from "../../support/editor/servers";

async function openMisspelt() {
  const { document } = await openFiles({ "server.ts": MISSPELT });
  return { document, diagnostic: await until(() => diagnosticOf(document.uri, "unknown-format")) };
}

test("a mistake is an error on its own text, linked to the rule's installed page", async () => {
  const { document, diagnostic } = await openMisspelt();
  assert.equal(diagnostic.severity, vscode.DiagnosticSeverity.Error);
  assert.equal(document.getText(diagnostic.range), '"datte"');
  assert.match(diagnostic.code.target.path, /docs\/rules\/unknown-format\.md$/);
  assert.ok(existsSync(diagnostic.code.target.fsPath));
});

test("a quick fix mends the text and clears the diagnostic", async () => {
  const { document, diagnostic } = await openMisspelt();
  const { uri } = document;
  const actions = await vscode.commands.executeCommand(
    "vscode.executeCodeActionProvider",
    uri,
    diagnostic.range,
    "quickfix",
    20,
  );
  const fix = actions.find(({ title }) => title.includes('"date"'));
  assert.ok(fix, actions.map(({ title }) => title).join("; "));
  await vscode.workspace.applyEdit(fix.edit);
  assert.equal(document.getText(), CORRECT);
  await until(() => !diagnosticOf(uri, "unknown-format"));
});
