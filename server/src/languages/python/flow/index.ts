import { followAnswer } from "../../../model/flow/follow";
import type { Request } from "../../../model/request";
import type { Found } from "../requests";
import type { Node } from "../syntax/node";
import type { Evaluator } from "../values/evaluator";
import { Entries } from "./entries";
import { transportOf } from "./transports";

/** The requests, each with how it is delivered and what becomes of its answer. */
export function withFlow(
  found: readonly Found[],
  root: Node,
  handlers: ReadonlySet<Node>,
  evaluator: Evaluator,
): Request[] {
  if (found.length === 0) return [];
  const entries = new Entries(found, handlers, evaluator);
  const transport = transportOf(root, evaluator);
  return found.map((one) => {
    const { request } = one;
    return { flow: request.api.answer && followAnswer(request, entries.of(one)), transport, ...request };
  });
}
