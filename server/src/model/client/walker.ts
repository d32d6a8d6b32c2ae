import type { Mode } from "../../spec/protocol";
import type { Call, Expression, Routine, Step, Variable } from "../flow/steps";
import type { Span } from "../span";
import {
  asConstant,
  constant,
  derivedFrom,
  either,
  FOREIGN,
  type Held,
  hasUrl,
  isForeign,
  memberOf,
  type Option,
  REQUEST,
} from "./held";
import { namesAssertion, namesGate, namesRejection, namesVisit } from "./names";
import { isUnattended, joined, type Path, START } from "./path";

const MOST_STEPS = 10_000;
const DEEPEST_CALL = 6;

export class TooLong extends Error {}

export interface Exit {
  readonly value: Held;
  readonly path: Path;
}

interface Frame {
  readonly routine: Routine;
  readonly exits: Exit[];
}

/** Walks a handler once, for a request in one mode. It takes both sides of each test that the mode does not decide. */
export class HandlerWalker {
  /** The calls that fetch or open the request's URL while nobody has been asked. */
  readonly visits: Span[] = [];
  /** The values that a test has looked at, which it may have ruled out. */
  readonly sifted = new Set<Option>();
  /** For each `throw`, whether it was reached with nobody asked. */
  readonly throws: boolean[] = [];
  /** It makes assertions, as a script that tests a server does. */
  asserts = false;
  private path: Path | undefined = START;
  private readonly variables = new Map<Variable, Held>();
  private readonly jumps = new Map<symbol, Path | undefined>();
  private readonly frames: Frame[] = [];
  /** The calls in progress that were handed the URL. */
  private readonly carriers: Span[] = [];
  private testDepth = 0;
  private departures = 0;
  private steps = 0;

  constructor(private readonly mode: Mode) {}

  walk(handler: Routine): Exit[] {
    return this.enter(handler, [REQUEST]);
  }

  private enter(routine: Routine, given: readonly Held[]): Exit[] {
    for (const [index, { variable }] of routine.parameters.entries()) {
      this.variables.set(variable, given[index] ?? FOREIGN);
    }
    const frame: Frame = { routine, exits: [] };
    this.frames.push(frame);
    this.perform(routine.body);
    this.frames.pop();
    if (this.path) frame.exits.push({ value: constant(routine.at, undefined), path: this.path });
    this.path = frame.exits.map(({ path }): Path | undefined => path).reduce(joined, undefined);
    return frame.exits;
  }

  private perform(steps: readonly Step[]): Held {
    for (const step of steps) if (this.path) this.take(step);
    return FOREIGN;
  }

  private take(step: Step): unknown {
    switch (step.kind) {
      case "evaluate":
        return step.value.kind === "call" ? this.call(step.value, true) : this.evaluate(step.value);
      case "branch":
        return this.fork(this.test(step.test), (taken) => this.perform(taken ? step.whenTrue : step.whenFalse));
      case "loop":
        return this.repeat(step);
      case "block":
        this.perform(step.body);
        this.path = joined(this.path, this.jumps.get(step.label));
        return this.jumps.delete(step.label);
      case "leave":
        this.jumps.set(step.label, joined(this.path, this.jumps.get(step.label)));
        return this.end();
      case "try":
        return this.attempt(step);
      case "throw":
        return this.fail();
      case "return": {
        const value = this.evaluate(step.value);
        if (this.path) this.frames.at(-1)?.exits.push({ value, path: this.path });
        return this.end();
      }
    }
  }

  /** One pass stands for all. A loop that never ends by its test is left only by a jump. */
  private repeat({ test, body }: Step & { kind: "loop" }): void {
    const value = this.test(test);
    this.fork(value, (taken) => this.perform(taken ? body : []));
    if (test.kind === "constant" && test.value) this.end();
  }

  private attempt({ body, rescue, cleanup }: Step & { kind: "try" }): void {
    const before = this.path;
    this.perform(body);
    const finished = this.path;
    // What failed may have been the asking.
    this.path = before && rescue && { ...before, asked: true };
    this.perform(rescue?.body ?? []);
    this.path = joined(finished, this.path);
    this.perform(cleanup);
  }

  private fork(test: Held, side: (taken: boolean) => Held): Held {
    const { path } = this;
    const known = asConstant(test);
    if (!path || known) return side(Boolean(known?.value));
    const departures = this.departures;
    const arrivals = [true, false].flatMap((taken) => {
      this.path = { ...path, guarded: path.guarded || isForeign(test) };
      const value = side(taken);
      return this.path ? [{ value, path: this.path }] : [];
    });
    const [first, second] = arrivals;
    this.path = joined(first?.path, second?.path);
    // A test decides nothing further on, unless there was a way out below it.
    if (this.path && this.departures === departures) this.path = { ...this.path, guarded: path.guarded };
    return either(arrivals.map(({ value }) => value));
  }

  private test(expression: Expression): Held {
    this.testDepth++;
    const value = this.evaluate(expression);
    this.testDepth--;
    return value;
  }

  private evaluate(expression: Expression): Held {
    if (++this.steps > MOST_STEPS) throw new TooLong();
    const { at } = expression;
    switch (expression.kind) {
      case "constant":
      case "closure":
        return [{ ...expression }];
      case "variable":
        return this.read(expression.variable);
      case "assign":
        return this.assign(expression.variable, expression.at, this.evaluate(expression.value));
      case "member":
        return memberOf(this.evaluate(expression.of), asConstant(this.evaluate(expression.key))?.value, at, this.mode);
      case "record":
        return this.record(expression);
      case "not": {
        const value = this.test(expression.of);
        const known = asConstant(value);
        return known ? constant(at, !known.value) : derivedFrom([value]);
      }
      case "equals": {
        const sides = [this.test(expression.left), this.test(expression.right)];
        const [left, right] = sides.map(asConstant);
        return left && right && !expression.loose ? constant(at, left.value === right.value) : derivedFrom(sides);
      }
      case "and":
      case "or":
      case "otherwise": {
        const left = this.test(expression.left);
        const known = expression.kind === "otherwise" ? asConstant(left) : undefined;
        return this.fork(known ? constant(at, (known.value ?? null) !== null) : left, (taken) =>
          taken === (expression.kind === "and") ? this.evaluate(expression.right) : left,
        );
      }
      case "choice":
        return this.fork(this.test(expression.test), (taken) =>
          this.evaluate(taken ? expression.whenTrue : expression.whenFalse),
        );
      case "after":
        this.perform(expression.steps);
        return this.evaluate(expression.value);
      case "await": {
        const value = this.evaluate(expression.of);
        if (value.some(({ kind }) => kind === "foreign")) this.noteAsking();
        return value;
      }
      case "call":
        return this.call(expression, false);
      case "opaque":
        return this.combine(expression.parts);
      case "aside":
        return FOREIGN;
      default:
        this.noteAsking();
        return FOREIGN;
    }
  }

  private read(variable: Variable): Held {
    const held = this.variables.get(variable) ?? FOREIGN;
    for (const option of this.testDepth > 0 ? held : []) {
      const inside = option.kind === "record" ? [...option.entries.values()].flat() : [];
      for (const one of [option, ...inside]) this.sifted.add(one);
    }
    return held;
  }

  /** A variable that starts empty holds any of the values that it is given. One that changes its value is unknown. */
  private assign(variable: Variable | undefined, at: Span, value: Held): Held {
    if (!variable) return value;
    const earlier = at === variable.at ? [] : (this.variables.get(variable) ?? FOREIGN);
    const startsEmpty = earlier.length === 0 || (earlier[0]?.kind === "constant" && earlier[0].value === undefined);
    this.variables.set(variable, startsEmpty ? either([earlier, value]) : FOREIGN);
    return value;
  }

  private record({ at, entries: written }: Expression & { kind: "record" }): Held {
    const entries = new Map<string, Held>();
    for (const [key, value] of written) {
      const name = key && asConstant(this.evaluate(key))?.value;
      const held = this.evaluate(value);
      if (name === undefined) entries.clear();
      else entries.set(String(name), held);
    }
    return [{ kind: "record", at, entries }];
  }

  /** Among the parts may be a class to make, a function to apply, or the body of a promise. */
  private combine(parts: readonly Expression[]): Held {
    const values = parts.map((part) => this.evaluate(part));
    if (parts.some((part) => part.kind === "variable" && !this.variables.has(part.variable))) this.noteAsking();
    const results: Option[] = [];
    for (const value of values) this.callBack(value, [{ kind: "resolver", results }]);
    return either([derivedFrom(values), results]);
  }

  private call(call: Call & { at: Span }, isDropped: boolean): Held {
    const { at, name = "" } = call;
    this.asserts ||= namesAssertion(name);
    if (namesRejection(name)) return this.fail();
    const target = this.evaluate(call.target);
    const given = call.arguments.map((argument) => this.evaluate(argument));
    const [only] = target;
    if (only?.kind === "resolver") only.results.push(...(given[0] ?? []));
    const routine = only?.kind === "closure" && target.length === 1 ? only.routine() : call.callee?.();
    if (!this.path) return FOREIGN;
    if (routine && this.canEnter(routine)) {
      const carries = given.some(hasUrl);
      if (carries) this.carriers.push(at);
      const exits = this.enter(routine, given);
      if (carries) this.carriers.pop();
      return either(exits.map(({ value }) => value));
    }
    const isVisit = namesVisit(name) && given.some(hasUrl);
    if (isVisit && isUnattended(this.path)) this.visits.push(this.carriers[0] ?? at);
    // With nothing to wait for, an answer could come back only through a callback, a record or an exception.
    const mayAnswer = !isDropped || given.flat().some(({ kind }) => kind === "closure" || kind === "record");
    if (isVisit || mayAnswer || namesGate(name)) this.noteAsking();
    for (const value of given) this.callBack(value, FOREIGN);
    return FOREIGN;
  }

  /** Each function in the value may be called, now or later, and so may each that a record in it holds. */
  private callBack(value: Held, argument: Held): void {
    const members = value.flatMap((option) =>
      option.kind === "record" ? [...option.entries.values()].flat() : option,
    );
    for (const option of members) {
      const { path } = this;
      if (!path || option.kind !== "closure" || !this.canEnter(option.routine())) continue;
      this.enter(option.routine(), [argument]);
      this.path = { ...path, asked: path.asked || Boolean(this.path?.asked) };
    }
  }

  private canEnter(routine: Routine): boolean {
    return this.frames.length < DEEPEST_CALL && this.frames.every((frame) => frame.routine !== routine);
  }

  private noteAsking(): void {
    this.path &&= { ...this.path, asked: true };
  }

  private fail(): Held {
    this.throws.push(isUnattended(this.path));
    return this.end();
  }

  private end(): Held {
    this.path = undefined;
    this.departures++;
    return [];
  }
}
