import ts from "typescript";
import type { Flow } from "../../../model/flow/flow";
import { followAnswer } from "../../../model/flow/follow";
import type { Reading } from "../../../model/reading";
import type { Found } from "../requests";
import type { Site } from "../requests/site";
import type { Evaluator } from "../values/evaluator";
import { Entries } from "./entries";
import { isInAgent, transportOf } from "./transports";

/** The requests and the fillings, each with how it is delivered and what becomes of its answer. */
export function withFlow(
  found: readonly Found[],
  tree: ts.SourceFile,
  evaluator: Evaluator,
): Pick<Reading, "requests" | "fillings"> {
  if (found.length === 0) return { requests: [] };
  const requests = found.filter(({ site }) => !site.isFilling);
  const entries = new Entries(tree, requests, evaluator);
  const transport = requests.some(({ request }) => request.delivery === "push")
    ? transportOf(tree, evaluator)
    : undefined;

  function flowOf({ site, request }: Found): Flow | undefined {
    // A filling of a wrapper in this file is among the callers of that wrapper's own request.
    const isFollowedThere = site.isFilling && site.hops[0]?.callee.getSourceFile() === tree;
    const isFollowed = request.api.answer && ts.isCallExpression(site.sender.node) && !isFollowedThere;
    return isFollowed ? followAnswer(request, entries.of(site)) : undefined;
  }

  return {
    requests: requests.map((one) => ({
      ...one.request,
      flow: flowOf(one),
      transport: isInAgent(one.site.node) ? "session" : transport,
      sentByClient: isSentByClient(one.site),
    })),
    fillings: found.filter(({ site }) => site.isFilling).map((one) => ({ ...one.request, flow: flowOf(one) })),
  };
}

function isSentByClient({ sender: { callee } }: Site): boolean {
  return callee?.names.at(-2) === "Client" && Boolean(callee.module?.startsWith("@modelcontextprotocol/"));
}
