import { TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Session } from "./session";

/** Keeps the service's buffers in step with the editor's. */
export function syncDocuments(session: Session): void {
  const { service, connection, openUris } = session;
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    const { uri, version, languageId } = document;
    const path = session.pathOf(uri);
    openUris.set(path, uri);
    const affected = service.open({ path, version, text: document.getText(), languageName: languageId });
    session.announce({ cause: "buffer", affected, edited: path });
  });
  documents.onDidClose(({ document }) => {
    const path = session.pathOf(document.uri);
    openUris.delete(path);
    session.announce({ cause: "buffer", affected: service.close(path) });
  });
  // In an editor that watches no files, this is the only sign that a package or a module may have come or gone.
  documents.onDidSave(({ document }) => service.changedOnDisk(session.pathOf(document.uri)));
  documents.listen(connection);
}
