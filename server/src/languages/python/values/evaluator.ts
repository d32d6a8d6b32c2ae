import { LIMITS } from "../../../model/reading";
import type { Span } from "../../../model/span";
import type { UnknownValue, Value } from "../../../model/value";
import { Budget } from "../../evaluation/budget";
import { type Origin, unknownValue } from "../../evaluation/compose";
import type { Project } from "../../language";
import { Modules } from "../modules/modules";
import type { Node } from "../syntax/node";
import type { Given } from "./calls";
import { evaluate } from "./evaluate";
import { follow } from "./follow";
import type { Expression, Referent } from "./referent";

/** A call in progress. */
export interface Frame {
  readonly callee: Node;
  readonly given: Given;
  /** What a method's first parameter holds. */
  readonly self: Referent | undefined;
  /** The calls that the callee closes over. */
  readonly outer: Frame | undefined;
}

/** What all the evaluators of one reading share. */
interface Run {
  readonly modules: Modules;
  readonly budget: Budget;
  /** The literals and calls that have become part of a request. */
  readonly sent: Set<Node>;
  /** Set while a request is read: the functions whose parameters it needs, with no call to give them values. */
  unbound?: Set<Node>;
}

/** The uses of constants and builders that led here, innermost first. */
interface Trail {
  readonly use: Node;
  readonly outer: Trail | undefined;
  readonly length: number;
  readonly shared: boolean;
  spans?: readonly Span[];
}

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

  value(node: Node): Value {
    return this.budget.step(() => evaluate(follow(node, this), { node, evaluator: this }));
  }

  /** The value of a referent. What is unknown in it is named after `use`. */
  valueOf(referent: Referent, use: Expression = referent): Value {
    return this.budget.step(() => evaluate(referent, use));
  }

  follow(node: Node): Referent {
    return this.budget.step(() => follow(node, this));
  }

  origin({ span: at }: Node): Origin {
    return this.trail ? { at, via: spansOf(this.trail), shared: this.trail.shared } : { at };
  }

  unknown(node: Node, reason: UnknownValue["reason"] = "run-time"): UnknownValue {
    return unknownValue(this.origin(node), node.isMissing ? "unfinished" : reason, node.text);
  }

  /** The evaluator for what `use` refers to. None where that would go round in a circle, or past a limit. */
  through(use: Node, shared: boolean, frame = this.frame): Evaluator | undefined {
    const outer = this.trail;
    const length = (outer?.length ?? 0) + 1;
    if (length > LIMITS.nesting || this.budget.isSpent) return undefined;
    for (let step = outer; step; step = step.outer) if (step.use === use) return undefined;
    return new Evaluator(this.run, frame, { use, outer, length, shared: shared || Boolean(outer?.shared) });
  }

  /** Reads what a request sends, noting in `unbound` each function whose parameters that needs. */
  readSent<T>(unbound: Set<Node>, read: () => T): T {
    const outer = this.run.unbound;
    this.run.unbound = unbound;
    const result = this.modules.all(read);
    this.run.unbound = outer;
    return result;
  }

  noteUnbound(callee: Node): void {
    this.run.unbound?.add(callee);
  }

  noteSent(node: Node): void {
    if (this.run.unbound) this.run.sent.add(node);
  }

  wasSent(node: Node): boolean {
    return this.run.sent.has(node);
  }
}

export function valueAt({ node, evaluator }: Expression): Value {
  return evaluator.value(node);
}

export function referentAt({ node, evaluator }: Expression): Referent {
  return evaluator.follow(node);
}

function spansOf(trail: Trail): readonly Span[] {
  trail.spans ??= [...(trail.outer ? spansOf(trail.outer) : []), trail.use.span];
  return trail.spans;
}
