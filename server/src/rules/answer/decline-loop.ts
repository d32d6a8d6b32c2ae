import type { Round, Trace } from "../../model/flow/flow";
import { escapes, reachedAlike, takesDetour } from "../../model/flow/reach";
import { flowFix } from "../fixes";
import type { Rule } from "../rule";
import { receivedAt } from "./handlings";

export const declineLoop: Rule = {
  id: "decline-loop",
  severity: "warning",
  summary: "A user who declines is asked again and again.",
  *handling(handling, { request }) {
    const { yes, decline, unanswered } = handling.traces;
    const again = asking(decline);
    const at = receivedAt(request, handling);
    if (
      handling.hasCallers ||
      !again ||
      !at ||
      !unanswered ||
      escapes(handling, "result", "action", "responses", "context")
    )
      return;
    if (reachedAlike(yes.rounds, again) || takesDetour(decline, unanswered)) return;
    // A test that only a refusal meets may be a limit on attempts.
    if (!again.doubts.every(({ test }) => yes.undecided.has(test))) return;
    yield {
      at: request.nameAt,
      message:
        "A decline leads back to this request, so a user who declines is asked up to ten times and the call then fails. Stop on decline and cancel before asking again.",
      fixes: flowFix("Stop on decline and cancel", at, { kind: "stop-on-refusal" }),
      related: [{ at, message: "The answer is read here" }],
    };
  },
};

function asking({ rounds }: Trace): Round | undefined {
  return rounds.find(({ holdsQuestion, returned }) => holdsQuestion && returned);
}
