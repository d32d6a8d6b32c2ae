import assert from "node:assert/strict";
import * as vscode from "vscode";
import { openFiles, test, until, uriOf } from "../../support/editor/host";
import { CORRECT } from "../../support/editor/servers";

const panelTitles = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputWebview)
    .map(({ label }) => label)
    .join();

test("the preview command takes a place as plain JSON, and keeps to one panel that takes no focus", async () => {
  await openFiles({ "first.ts": CORRECT, "second.ts": CORRECT });
  await vscode.commands.executeCommand("mcpElicit.preview");
  await until(() => panelTitles() === "Form: first.ts");

  await vscode.commands.executeCommand("mcpElicit.preview", uriOf("second.ts").toString(), { line: 5, character: 2 });
  await until(() => panelTitles() === "Form: second.ts");
  const { document, selection, viewColumn } = vscode.window.activeTextEditor;
  assert.deepEqual([document.uri.path, selection.start.line, viewColumn], [uriOf("second.ts").path, 5, 1]);
});
