import type { Request } from "../../model/request";
import { revisionsFor } from "../../model/revisions";
import { spanKey } from "../../model/span";
import { anyRevisionHas } from "../../spec/revisions";
import type { Rule } from "../rule";

export const legacyPush: Rule = {
  id: "legacy-push",
  severity: "info",
  summary: "A pushed request, which a 2026-07-28 connection refuses.",
  *file({ requests }, { configuration }) {
    // A function that asks both ways chooses by the connection.
    const askingBothWays = new Set(requests.filter(({ delivery }) => delivery === "round-trip").flatMap(functionsOf));
    for (const request of requests) {
      if (request.delivery !== "push" || request.wrapper || request.sentByClient) continue;
      if (functionsOf(request).some((key) => askingBothWays.has(key))) continue;
      const revisions = revisionsFor(configuration.revision, request.library);
      const report = { at: request.nameAt, about: request.at };
      const advice = "Return the question as an input request, which serves earlier revisions too.";
      if (!anyRevisionHas(revisions, "push")) {
        yield {
          ...report,
          severity: "error",
          message: `2026-07-28 has no pushed requests, so this call fails. ${advice}`,
        };
      } else if (request.library && anyRevisionHas(revisions, "round-trip") && !request.api.isLegacyOnly) {
        yield {
          ...report,
          message: `This call throws on a 2026-07-28 connection, which has no pushed requests. ${advice}`,
        };
      }
    }
  },
};

function functionsOf({ flow }: Request): string[] {
  return flow?.handlings.map(({ at }) => spanKey(at)) ?? [];
}
