import type { Session } from "./session";

export function serveDefinition(session: Session): void {
  session.connection.onDefinition((params) =>
    session.answer(params.textDocument.uri, async () => {
      const spans = await session.service.definitions(session.caretOf(params));
      return spans.map((at) => session.locationOf(at));
    }),
  );
}
