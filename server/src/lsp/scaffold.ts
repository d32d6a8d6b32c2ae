import { positionAt } from "../model/source";
import { SCAFFOLD, type ScaffoldParams, type ScaffoldResult } from "../protocol/scaffold";
import type { Session } from "./session";

export function serveScaffold(session: Session): void {
  session.connection.onRequest(SCAFFOLD, async (params: ScaffoldParams): Promise<ScaffoldResult> => {
    await session.configured;
    const { file, start: offset } = session.caretOf(params);
    const result = await session.service.scaffold(params, { file, offset });
    if ("refused" in result) return result;
    const { proposal, edits, before, after, requestAt } = result;
    if (session.service.source(before.path) !== before) return { refused: "The file changed meanwhile. Try again." };
    const request = requestAt && { uri: session.uriOf(after.path), position: positionAt(after, requestAt.start) };
    return { ...proposal, edit: session.workspaceEdit(edits), request };
  });
}
