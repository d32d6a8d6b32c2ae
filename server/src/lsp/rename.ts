import { LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type { Session } from "./session";

/** Both answer null where no field is, so that the editor asks the language's own server. */
export function serveRename(session: Session): void {
  const { connection, service } = session;
  connection.onPrepareRename((params) =>
    session.answer(params.textDocument.uri, async () => {
      const mention = await service.renamable(session.caretOf(params));
      return mention && { range: session.rangeOf(mention.at), placeholder: mention.field.name };
    }),
  );
  connection.onRenameRequest(async (params) => {
    await session.configured;
    const printed = await service.rename(session.caretOf(params), params.newName);
    if (!printed) return null;
    if ("refused" in printed) return new ResponseError(LSPErrorCodes.RequestFailed, printed.refused);
    return session.workspaceEdit(printed.edits);
  });
}
