import assert from "node:assert/strict";
import * as vscode from "vscode";
import { diagnosticOf, diagnosticsOf, openFiles, test, until, uriOf } from "../../support/editor/host";
import { asking, BAD_SCHEMA, CLEAN, callerOf, GOOD_SCHEMA, SENDER, WITH_ERROR, WRAPPER } from "../../support/samples";

const LIMITED = `import { limit } from "./limit";
${asking(`n: { type: "integer", description: "Nights", minimum: 5, maximum: limit }`)}`;

const retype = (editor, text) => editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 999, 0), text));

test("a schema with no trigger word shows its finding when opened alone", async () => {
  const editor = await openFiles({ "schema.ts": BAD_SCHEMA, "server.ts": SENDER });
  await until(() => diagnosticOf(uriOf("schema.ts"), "unknown-format"));
  await retype(editor, GOOD_SCHEMA);
  await until(() => diagnosticsOf(uriOf("schema.ts")).length === 0);
});

test("creating a missing import, and editing it unsaved, each refresh its importer", async () => {
  await openFiles({ "server.ts": `${LIMITED}${WITH_ERROR.replace("request", "other")}` });
  await until(() => diagnosticOf(uriOf("server.ts"), "unknown-format"));
  assert.equal(diagnosticOf(uriOf("server.ts"), "impossible-constraint"), undefined);
  await vscode.workspace.fs.writeFile(uriOf("limit.ts"), Buffer.from("export const limit = 1;"));
  await until(() => diagnosticOf(uriOf("server.ts"), "impossible-constraint"));
  const editor = await vscode.window.showTextDocument(uriOf("limit.ts"), { viewColumn: vscode.ViewColumn.Beside });
  await retype(editor, "export const limit = 9;");
  await until(() => !diagnosticOf(uriOf("server.ts"), "impossible-constraint"));
});

test("a wrapper's caller is checked though it has no trigger word", async () => {
  await openFiles({ "tool.ts": callerOf("./ask"), "ask.ts": WRAPPER });
  await until(() => diagnosticOf(uriOf("tool.ts"), "unknown-format"));
});

test("Check Workspace reports closed files, doubles no open one, and keeps up", async () => {
  await openFiles({ "open.ts": WITH_ERROR, "closed.ts": WITH_ERROR });
  const counts = () => ["open.ts", "closed.ts"].map((name) => diagnosticsOf(uriOf(name)).length).join();
  await until(() => counts() === "1,0");
  await vscode.commands.executeCommand("mcpElicit.checkWorkspace");
  await until(() => counts() === "1,1");
  await vscode.workspace.fs.writeFile(uriOf("closed.ts"), Buffer.from(CLEAN));
  await until(() => counts() === "1,0");
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  await until(() => counts() === "1,0");
});
