import { questionsOf } from "../question";
import type { Request } from "../request";
import type { Span } from "../span";
import { asString } from "../value";
import { type Consent, consentIn } from "./consent";
import type { Flow, Handling, Outcome, Trace } from "./flow";
import type { Routine } from "./steps";
import type { Walk } from "./walker/run";
import { walk } from "./walker/steps";

/** A function from which a request is reached. */
export interface Entry {
  readonly routine: () => Routine;
  /** The calls that lead from it to the request: the project's own first, and the library's last. */
  readonly route: readonly [Span, ...Span[]];
  /** The name in the first of those calls. */
  readonly nameAt: Span;
  readonly isHandler: boolean;
}

/** Walks each entry under each outcome. An entry that is too long, or that never gets to the request, is left out. */
export function followAnswer(request: Request, entries: readonly Entry[]): Flow | undefined {
  const key = asString(request.key);
  const shape = request.api.answer;
  if (!shape) return undefined;
  const [question, other] = questionsOf(request);
  const consent = question && !other ? consentIn(question) : undefined;
  const setting = {
    shape,
    consent,
    key,
    roundTrip: request.delivery === "round-trip",
    isUrl: question?.mode === "url",
  };
  const handlings = entries.flatMap((entry) => {
    try {
      return handlingOf(entry, { ...setting, entry, sharesCode: Boolean(request.wrapper) }) ?? [];
    } catch (error) {
      // Code too deep for the stack ends in a RangeError too.
      if (error instanceof RangeError) return [];
      throw error;
    }
  });
  return { consent, handlings };
}

function handlingOf(entry: Entry, setting: Omit<Walk, "outcome" | "hasState" | "sharesKey">): Handling | undefined {
  const { roundTrip, consent, shape, isUrl, key } = setting;
  const unanswered = roundTrip ? walk({ ...setting, outcome: "unanswered", hasState: undefined, sharesKey: false }) : undefined;
  // An answer comes back with the state of the round that asked for it.
  const hasState = unanswered?.rounds.find((round) => round.holdsQuestion)?.carriesState;
  const sharesKey = unanswered?.rounds.some((round) => !round.holdsQuestion && round.keys?.includes(key ?? "")) ?? false;
  const under = (outcome: Outcome): Trace => walk({ ...setting, outcome, sharesKey, hasState: outcome !== "missing" && hasState });
  const yes = under("yes");
  const outcomes: Outcome[] = roundTrip ? ["cancel", "missing", "alone"] : ["cancel", ...failuresOf(yes, consent)];
  if (consent?.answers) outcomes.push("no");
  if (shape.mayBeEmpty && !isUrl) outcomes.push("empty");
  const traces = {
    yes,
    decline: under("decline"),
    ...(unanswered && { unanswered }),
    ...Object.fromEntries(outcomes.map((outcome) => [outcome, under(outcome)])),
  };
  if (!Object.values(traces).some((trace) => trace.asked)) return undefined;
  const { routine, route, nameAt, isHandler } = entry;
  return { at: routine().at, callAt: route[0], nameAt, throughWrapper: route.length > 1, isHandler, traces };
}

function failuresOf(yes: Trace, consent: Consent | undefined): Outcome[] {
  const failures: Outcome[] = yes.rescuable ? ["throw"] : [];
  if (yes.timer && consent) failures.push("timeout");
  if (yes.canAskAt) failures.push("cannot-ask");
  return failures;
}
