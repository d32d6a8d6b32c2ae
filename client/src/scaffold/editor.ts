import { languages, type TextDocument, type TextEditor, window, workspace } from "vscode";
import type { LanguageClient, WorkspaceEdit } from "vscode-languageclient/node";

/** With none open, a new one. A blank page becomes TypeScript. */
export async function editorInUse(): Promise<TextEditor> {
  const editor =
    [window.activeTextEditor, ...window.visibleTextEditors].find((one) => one?.viewColumn !== undefined) ??
    (await window.showTextDocument(await workspace.openTextDocument()));
  const { document } = editor;
  if (document.isUntitled && document.languageId === "plaintext" && document.getText() === "") {
    await languages.setTextDocumentLanguage(document, "typescript");
  }
  return editor;
}

/** One workspace edit, so one undo step. `version` is the one that the edit was worked out for. */
export async function applyTo(
  document: TextDocument,
  version: number,
  client: LanguageClient,
  proposed: WorkspaceEdit,
): Promise<boolean> {
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(proposed);
  if (document.version === version && (await workspace.applyEdit(edit))) return true;
  void window.showErrorMessage("Nothing was inserted: the file has changed meanwhile, or cannot be edited.");
  return false;
}
