import { CreateFile } from "vscode-languageserver/node";
import type { EditRefusal } from "../features/builder";
import type { Edit } from "../model/intent";
import { type Applied, PREVIEW_CHANGED, type PreviewRequests } from "../protocol/panel";
import type { Session } from "./session";

const NOT_APPLIED = "The editor did not take the change. The file may have changed first, or be read-only.";
const NOT_ON_DISK = "Save this file first: the configuration is found by its folder.";

export function servePreview(session: Session): void {
  const { connection, service } = session;
  const { previews } = service;
  let isWatched = false;

  function serve<Method extends keyof PreviewRequests>(
    method: Method,
    handle: (params: PreviewRequests[Method]["params"]) => Promise<PreviewRequests[Method]["result"]>,
  ): void {
    connection.onRequest(method, async (params) => {
      await session.configured;
      return handle(params).catch((error) => {
        session.logFailure(method, error);
        throw error;
      });
    });
  }

  serve("mcpElicit/preview", ({ target, options }) => {
    isWatched = true;
    return previews.show(session.pathOf(target.uri), target, options);
  });
  serve("mcpElicit/preview/locate", async ({ target, part }) => {
    const span = await previews.locate(session.pathOf(target.uri), target, part);
    return span ? session.locationOf(span) : null;
  });
  serve("mcpElicit/preview/check", ({ checks }) => previews.check(checks));
  serve("mcpElicit/preview/edit", async ({ target, stamp, edit }) =>
    apply(session, await previews.edit(session.pathOf(target.uri), target, stamp, edit)),
  );
  serve("mcpElicit/preview/watch", ({ target: { uri }, client }) =>
    apply(
      session,
      uri.startsWith("file:") ? previews.watchClient(session.pathOf(uri), client) : { refused: NOT_ON_DISK },
    ),
  );

  // One notice for each preview given, so a closed or hidden panel costs a keystroke nothing.
  session.onChange(() => {
    if (isWatched) void connection.sendNotification(PREVIEW_CHANGED);
    isWatched = false;
  });
}

/** As one workspace edit, and so as one undo step. */
async function apply(session: Session, result: { edits: readonly Edit[] } | EditRefusal): Promise<Applied> {
  if ("refused" in result) {
    const { refused: reason, at, shared } = result;
    return { refusal: { reason, shared, source: at && session.locationOf(at) } };
  }
  const file = result.edits[0]?.at.file;
  if (file === undefined) return {};
  const uri = session.uriOf(file);
  const edit = session.workspaceEdit(result.edits);
  if (!session.service.source(file)) edit.documentChanges?.unshift(CreateFile.create(uri));
  const { applied } = await session.connection.workspace.applyEdit(edit);
  return applied ? { uri } : { refusal: { reason: NOT_APPLIED } };
}
