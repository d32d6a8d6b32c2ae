import { escapes, reachedAlike } from "../../model/flow/reach";
import { listed, quote } from "../../model/words";
import { flowFix } from "../fixes";
import type { Rule } from "../rule";

export const answerLost: Rule = {
  id: "answer-lost",
  severity: "warning",
  summary: "Questions in successive rounds, with no state to keep the earlier answers.",
  *handling(handling, { request }) {
    const { missing, alone, unanswered } = handling.traces;
    const { key, hasCallers } = handling;
    const own = unanswered?.rounds.find(({ holdsQuestion, returned }) => holdsQuestion && returned);
    if (!missing || !alone || !own?.keys || own.carriesState || key === undefined) return;
    if (hasCallers || escapes(handling, "responses", "context")) return;
    if (missing.rounds.some(({ keys }) => keys?.includes(key) ?? true)) return;
    const earlier = missing.rounds.find((round) => round.returned && reachedAlike(alone.rounds, round));
    const lost = earlier?.keys?.filter((other) => !own.keys?.includes(other));
    if (!earlier || !lost?.length) return;
    yield {
      at: request.nameAt,
      message: `Only the latest round's answers arrive, so answering ${quote(key)} loses ${listed(lost.map(quote), "and")}, and they are asked in turn until the call fails. Ask both in one round, or keep the earlier answer in requestState.`,
      fixes: flowFix("Ask both in one round", request.at, { kind: "ask-earlier", round: earlier.at }),
      related: [{ at: earlier.at, message: "The earlier round" }],
    };
  },
};
