import assert from "node:assert/strict";
import * as vscode from "vscode";
import { test } from "../../support/editor/host";

test("every command in the manifest is registered", async () => {
  const extension = vscode.extensions.getExtension("mcp-elicit.mcp-elicit");
  await extension.activate();
  const registered = await vscode.commands.getCommands();
  const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
  assert.deepEqual(
    declared.filter((command) => !registered.includes(command)),
    [],
  );
});
