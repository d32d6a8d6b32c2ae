import { calleeOf } from "../syntax/nodes";
import type { Expression, Referent } from "../values/referent";

/** In `reply.get(...)`, the receiver may be anything that a large part of the program returns. */
const STEPS_PER_CALLEE = 1_000;

/** What is called, as far as a search for requests needs to know. */
export function calleeAt({ node, evaluator }: Expression): Referent {
  return evaluator.budget.search(STEPS_PER_CALLEE, () =>
    evaluator.modules.onlyAsking(() => evaluator.follow(calleeOf(node))),
  );
}
