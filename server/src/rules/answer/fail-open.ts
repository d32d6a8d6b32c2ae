import type { Handling, Trace } from "../../model/flow/flow";
import { goesAhead, passesFor, refusalsIn } from "../../model/flow/reach";
import { contains, type Span } from "../../model/span";
import { flowFix } from "../fixes";
import type { Report, Rule } from "../rule";

export const failOpen: Rule = {
  id: "fail-open",
  severity: "warning",
  summary: "A confirmation counts as given when nobody gave it.",
  handling: (handling, { request }) => openings(handling, refusalsIn(request.flow?.consent, handling)),
};

function* openings(handling: Handling, refusals: readonly Trace[]): Iterable<Report> {
  const isOpen = (trace: Trace): boolean => refusals.some((refusal) => goesAhead(trace, refusal, handling));
  const { throw: failure, timeout, "cannot-ask": unasked } = handling.traces;

  function report(trace: Trace, cause: Span, message: string): Report {
    if (isCallersMistake(handling, trace, cause)) {
      const advice = "This call then gives something other than a yes, and nothing stops on it.";
      return { at: handling.nameAt, message: `${message} ${advice} Go on only after a yes.` };
    }
    const like = handling.traces.decline.returnAt;
    const at = trace.returnAt && isPartOf(trace.returnAt, cause, handling) ? trace.returnAt : cause;
    return {
      at,
      message: `${message} Refuse instead.`,
      fixes: flowFix("Refuse instead", at, { kind: "refuse", like }),
    };
  }

  if (failure?.rescueAt && isOpen(failure)) {
    yield report(failure, failure.rescueAt, "When asking fails or times out, the work goes ahead unconfirmed.");
  }
  if (timeout?.timer && !timeout.rescueAt && isOpen(timeout)) {
    const message = "When this timer wins, the work goes ahead unconfirmed. Make it count as a refusal.";
    yield { at: timeout.timer.at, message };
  }
  if (unasked?.canAskAt && !unasked.asked && isOpen(unasked)) {
    const message = "With a client that cannot be asked, the work goes ahead unconfirmed.";
    yield { ...report(unasked, unasked.canAskAt, message), severity: "info" };
  }
}

/** The wrapper tells its caller that there was no yes. */
function isCallersMistake({ at, traces: { yes, decline } }: Handling, { given }: Trace, cause: Span): boolean {
  return !contains(at, cause) && !!given && !!yes.given && !passesFor(given, yes.given, decline.given);
}

/** The return follows the cause, and a yes does not end there too. */
function isPartOf(returnAt: Span, cause: Span, { traces: { yes } }: Handling): boolean {
  return returnAt.file === cause.file && returnAt.start > cause.start && returnAt !== yes.returnAt;
}
