import ts from "typescript";
import { followAnswer } from "../../../model/flow/follow";
import type { Request } from "../../../model/request";
import type { Found } from "../requests";
import type { Site } from "../requests/site";
import type { Evaluator } from "../values/evaluator";
import { Entries } from "./entries";
import { isInAgent, transportOf } from "./transports";

/** The requests, each with how it is delivered and what becomes of its answer. */
export function withFlow(found: readonly Found[], tree: ts.SourceFile, evaluator: Evaluator): Request[] {
  if (found.length === 0) return [];
  const entries = new Entries(tree, found, evaluator);
  const transport = found.some(({ request }) => request.delivery === "push") ? transportOf(tree, evaluator) : undefined;
  return found.map(({ site, request }) => {
    const isFollowed = request.api.answer && ts.isCallExpression(site.sender.node);
    return {
      ...request,
      flow: isFollowed ? followAnswer(request, entries.of(site)) : undefined,
      transport: isInAgent(site.node) ? "session" : transport,
      sentByClient: isSentByClient(site),
    };
  });
}

function isSentByClient({ sender: { callee } }: Site): boolean {
  return callee?.names.at(-2) === "Client" && Boolean(callee.module?.startsWith("@modelcontextprotocol/"));
}
