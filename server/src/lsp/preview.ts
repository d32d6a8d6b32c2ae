import { PREVIEW_CHANGED, type PreviewRequests } from "../protocol/panel";
import type { Session } from "./session";

const NOT_APPLIED = "The editor did not take the change. The file may have changed first, or be read-only.";

export function servePreview(session: Session): void {
  const { connection, service } = session;
  let isWatched = false;

  function serve<Method extends keyof PreviewRequests>(
    method: Method,
    handle: (params: PreviewRequests[Method]["params"]) => Promise<PreviewRequests[Method]["result"]>,
  ): void {
    connection.onRequest(method, (params) => session.configured.then(() => handle(params)));
  }

  serve("mcpElicit/preview", ({ target, options }) => {
    isWatched = true;
    return service.previews.show(session.pathOf(target.uri), target, options).catch((error) => {
      session.logFailure(target.uri, error);
      throw error;
    });
  });
  serve("mcpElicit/preview/locate", async ({ target, part }) => {
    const span = await service.previews.locate(session.pathOf(target.uri), target, part);
    return span ? session.locationOf(span) : null;
  });
  serve("mcpElicit/preview/check", ({ checks }) => service.previews.check(checks));
  serve("mcpElicit/preview/edit", async ({ target, stamp, edit }) => {
    const result = await service.previews.edit(session.pathOf(target.uri), target, stamp, edit);
    if ("refused" in result) {
      const { refused: reason, at, shared } = result;
      return { refusal: { reason, shared, source: at && session.locationOf(at) } };
    }
    const [first] = result.edits;
    if (!first) return {};
    const { applied } = await connection.workspace.applyEdit({
      label: "Edit form",
      edit: session.workspaceEdit(result.edits),
    });
    return applied ? { uri: session.uriOf(first.at.file) } : { refusal: { reason: NOT_APPLIED } };
  });

  // One notice for each preview given, so a closed or hidden panel costs a keystroke nothing.
  session.onChange(() => {
    if (isWatched) void connection.sendNotification(PREVIEW_CHANGED);
    isWatched = false;
  });
}
