import type ts from "typescript";
import { LIMITS } from "../../../model/reading";
import type { Span } from "../../../model/span";
import type { UnknownValue, Value } from "../../../model/value";
import { Budget } from "../../evaluation/budget";
import { type Origin, unknownValue } from "../../evaluation/compose";
import type { Project } from "../../language";
import { Modules } from "../modules/modules";
import { type FunctionNode, isWrittenOut } from "../syntax/nodes";
import { sourceOf, spanOf } from "../syntax/tree";
import { evaluate } from "./evaluate";
import { follow } from "./follow";
import type { Expression, Referent } from "./referent";

/** An expression or, for a callback that is applied to a known list, one item of it. */
export interface Argument extends Expression {
  readonly item?: Value;
}

/** A call, or one pass of a loop, in progress. */
export interface Frame {
  readonly callee: FunctionNode | ts.ForOfStatement;
  readonly given: readonly Argument[];
  /** The calls that the callee closes over. */
  readonly outer: Frame | undefined;
}

/** What all the evaluators of one reading share. */
interface Run {
  readonly modules: Modules;
  readonly budget: Budget;
  /** The literals and builder calls that have become part of a request. */
  readonly sent: Set<ts.Node>;
  /** Set while a request is read: the functions whose parameters it needs, with no call to give them values. */
  unbound?: Set<ts.Node>;
}

/** The uses of constants and builders that led here, innermost first. */
interface Trail {
  readonly use: ts.Node;
  readonly outer: Trail | undefined;
  readonly length: number;
  readonly shared: boolean;
  spans?: readonly Span[];
}

const STEPS_PER_SEARCH = 500;

/** Reads expressions without running them. It is immutable, and good for a node of any file. */
export class Evaluator {
  private constructor(
    private readonly run: Run,
    readonly frame?: Frame,
    private readonly trail?: Trail,
  ) {}

  /** `characters` is the length of the file to be read, which earns it more steps. */
  static over(project: Project, characters = 0): Evaluator {
    return new Evaluator({ modules: new Modules(project), budget: new Budget(characters), sent: new Set() });
  }

  get project(): Project {
    return this.run.modules.project;
  }

  get modules(): Modules {
    return this.run.modules;
  }

  get budget(): Budget {
    return this.run.budget;
  }

  value(node: ts.Node): Value {
    const { budget } = this;
    const read = (): Value => evaluate(follow(node, this), { node, evaluator: this });
    return budget.step(() =>
      isWrittenOut(node) ? read() : (budget.attempt(node, read) ?? this.unknown(node, "limit")),
    );
  }

  /** The value of a referent. What is unknown in it is named after `use`. */
  valueOf(referent: Referent, use: Expression = referent): Value {
    return this.budget.step(() => evaluate(referent, use));
  }

  follow(node: ts.Node): Referent {
    return this.budget.step(() => follow(node, this));
  }

  origin(node: ts.Node): Origin {
    const { trail } = this;
    return { at: spanOf(node), via: trail && spansOf(trail), shared: trail?.shared };
  }

  unknown(node: ts.Node, reason: UnknownValue["reason"] = "run-time"): UnknownValue {
    const origin = this.origin(node);
    return unknownValue(origin, reason, sourceOf(node).text.slice(origin.at.start, origin.at.end));
  }

  /** The evaluator for what `use` refers to. None where that would go round in a circle, or past a limit. */
  through(use: ts.Node, shared: boolean, frame = this.frame): Evaluator | undefined {
    const outer = this.trail;
    const length = (outer?.length ?? 0) + 1;
    if (length > LIMITS.nesting || this.budget.isSpent) return undefined;
    for (let step = outer; step; step = step.outer) if (step.use === use) return undefined;
    return new Evaluator(this.run, frame, { use, outer, length, shared: shared || Boolean(outer?.shared) });
  }

  /** The evaluator that knows of no call and no use. */
  get root(): Evaluator {
    return new Evaluator(this.run);
  }

  get isShared(): boolean {
    return Boolean(this.trail?.shared);
  }

  /** Looks for what might ask. Any call might, so each gets few steps, and follows imports only into files that may. */
  search<T>(work: () => T): T {
    return this.modules.onlyAsking(() => this.budget.glance(STEPS_PER_SEARCH, work));
  }

  /** Reads what a request sends, noting in `unbound` each function whose parameters that needs. */
  readSent<T>(unbound: Set<ts.Node>, read: () => T): T {
    const outer = this.run.unbound;
    this.run.unbound = unbound;
    const result = this.modules.all(read);
    this.run.unbound = outer;
    return result;
  }

  noteUnbound(callee: ts.Node): void {
    this.run.unbound?.add(callee);
  }

  noteSent(node: ts.Node): void {
    if (this.run.unbound) this.run.sent.add(node);
  }

  wasSent(node: ts.Node): boolean {
    return this.run.sent.has(node);
  }
}

function spansOf(trail: Trail): readonly Span[] {
  trail.spans ??= [...(trail.outer ? spansOf(trail.outer) : []), spanOf(trail.use)];
  return trail.spans;
}
