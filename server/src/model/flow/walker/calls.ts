import { contains, type Span, sameSpan } from "../../span";
import type { Call, Routine } from "../steps";
import { ask } from "./answers";
import { evaluate, type Position } from "./expressions";
import { forEachWithin, type Held, holdsPart, NOTHING, outlineOf, UNKNOWN } from "./held";
import { type Run, THROW } from "./run";
import { enter } from "./steps";

const DEEPEST_CALL = 8;

export function call(run: Run, expression: Call & { at: Span }, position: Position | undefined): Held {
  const target = evaluate(run, expression.target);
  const values = expression.arguments.map((argument) => evaluate(run, argument));
  const keywords = new Map(expression.keywords?.map(([name, value]) => [name, evaluate(run, value)]));
  if (!run.path) return UNKNOWN;
  const { route } = run.walk.entry;
  const hops = run.homes.length - 1;
  const next = route[hops];
  const isOnRoute = next !== undefined && sameSpan(next, expression.at);
  const isFirstHop = isOnRoute && hops === 0;
  const inputs = [target, ...values, ...keywords.values()];

  let value: Held;
  if (isOnRoute && hops === route.length - 1) {
    value = ask(run);
  } else {
    const holdsRoute = (input: Held): boolean => input.kind === "closure" && !!next && contains(input.at, next);
    const isNeeded =
      isOnRoute || inputs.some(holdsRoute) || inputs.some((input) => holdsPart(input)) || decidesOutcome(run, position);
    const routine = target.kind === "closure" ? target.routine() : isNeeded ? expression.callee?.() : undefined;
    if (!routine || !canEnter(run, routine)) {
      if (target.part === "content" && target.kind === "constant") return crash(run, expression.target.at);
      noteWork(run, expression.at, position === "statement");
      for (const input of target.part === "context" ? inputs.slice(1) : inputs) letEscape(run, input);
      return UNKNOWN;
    }
    for (const extra of values.slice(routine.parameters.length)) letEscape(run, extra);
    if (isOnRoute) run.homes.push(routine);
    value = enter(run, routine, (index, { variable }) => values[index] ?? keywords.get(variable.name));
    if (isOnRoute) run.homes.pop();
  }
  if (isFirstHop && run.path) {
    run.given = value;
    run.trace.given ??= outlineOf(value);
    run.trace.givesContent = holdsPart(value, "content");
    run.trace.discarded = position === "statement";
  }
  return value;
}

/** A call that takes no part of the answer still matters where it builds a wrapper's result or deals with a failure. */
function decidesOutcome({ path, homes, rescues, walk }: Run, position: Position | undefined): boolean {
  if (!path?.settled) return false;
  if (homes.length > 1 || rescues > 0) return true;
  return position === "returned" && (walk.roundTrip || (walk.consent !== undefined && !walk.entry.isHandler));
}

function canEnter({ frames }: Run, routine: Routine): boolean {
  return frames.length < DEEPEST_CALL && !frames.includes(routine);
}

function crash(run: Run, at: Span): Held {
  run.trace.crashAt ??= at;
  run.jump(THROW, UNKNOWN);
  return UNKNOWN;
}

export function noteWork({ path, trace }: Run, at: Span, isStatement: boolean): void {
  if (path?.settled) trace.work.push({ at, doubts: path.doubts, isStatement });
}

/** The value goes where the walker cannot follow. A function among it may be called from there. */
export function letEscape(run: Run, value: Held): void {
  if (value === UNKNOWN) return;
  if (value === run.given) run.trace.escaped.add("result");
  forEachWithin(value, (inner) => {
    if (inner.part) run.trace.escaped.add(inner.part);
    if (inner.kind === "closure" && run.path?.settled) maybeCall(run, inner.routine());
  });
}

function maybeCall(run: Run, routine: Routine): void {
  if (!canEnter(run, routine)) return;
  run.fork(routine.at, undefined, (taken) => {
    if (taken)
      letEscape(
        run,
        enter(run, routine, () => UNKNOWN),
      );
    return NOTHING;
  });
}
