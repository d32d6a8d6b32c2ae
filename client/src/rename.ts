import { commands, type Position, type TextEdit, type Uri, WorkspaceEdit, window } from "vscode";
import { DefinitionRequest, type LanguageClient, Location, type Middleware } from "vscode-languageclient/node";
import { plain } from "./plain";

/**
 * VS Code asks one rename provider after another, an extension's before the built-in ones, and takes the first edit.
 * This makes a field's rename a good neighbour of the language's own.
 */
export function renameMiddleware(client: () => LanguageClient): Middleware {
  let isStandingAside = false;

  /** What the language's own provider would do, which alone knows the uses that go through a type. */
  async function nativeRename(uri: Uri, position: Position, name: string): Promise<WorkspaceEdit | undefined> {
    isStandingAside = true;
    try {
      return await commands.executeCommand("vscode.executeDocumentRenameProvider", uri, position, name);
    } catch {
      return undefined;
    } finally {
      isStandingAside = false;
    }
  }

  return {
    // A rejection would add its words to the next provider's.
    prepareRename: (document, position, token, next) =>
      isStandingAside ? undefined : Promise.resolve(next(document, position, token)).catch(() => undefined),

    async provideRenameEdits(document, position, name, token, next) {
      if (isStandingAside) return undefined;
      try {
        const edit = await next(document, position, name, token);
        if (!edit) return undefined;
        const { code2ProtocolConverter: toServer, protocol2CodeConverter: fromServer } = client();
        const params = toServer.asTextDocumentPositionParams(document, position);
        const found = [await client().sendRequest(DefinitionRequest.type, params)].flat().find(Location.is);
        const key = found ? fromServer.asLocation(found) : undefined;
        const [uri, at] = key ? [key.uri, key.range.start] : [document.uri, position];
        const native = await nativeRename(uri, at, name);
        return native && editAt(native, uri, at)?.newText === editAt(edit, uri, at)?.newText
          ? merged(edit, native)
          : edit;
      } catch (error) {
        // Passed on, the refusal would let the next provider rename the key alone.
        void window.showWarningMessage(plain(error instanceof Error ? error.message : String(error)));
        return new WorkspaceEdit();
      }
    },
  };
}

function editAt(edit: WorkspaceEdit, uri: Uri, position: Position): TextEdit | undefined {
  return edit.get(uri).find(({ range }) => range.contains(position));
}

function merged(own: WorkspaceEdit, other: WorkspaceEdit): WorkspaceEdit {
  for (const [uri, edits] of other.entries()) {
    const taken = own.get(uri);
    for (const { range, newText } of edits) {
      if (!taken.some((one) => one.range.intersection(range))) own.replace(uri, range, newText);
    }
  }
  return own;
}
