import type { Span } from "../../../model/span";
import type { UnknownValue, Value } from "../../../model/value";
import { Budget } from "../../evaluation/budget";
import { unknownValue } from "../../evaluation/compose";
import { BaseEvaluator } from "../../evaluation/evaluator";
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

/** Reads expressions without running them. It is immutable, and good for a node of any file. */
export class Evaluator extends BaseEvaluator<Node, Frame, Modules> {
  /** `characters` is the length of the file to be read, which earns it more steps. */
  static over(project: Project, characters = 0): Evaluator {
    return new Evaluator({ modules: new Modules(project), budget: new Budget(characters), sent: new Set() });
  }

  value(node: Node): Value {
    return this.budget.step(() => evaluate(follow(node, this), { node, evaluator: this }));
  }

  /** The value of a referent. What is unknown in it is named after `use`. */
  override valueOf(referent: Referent, use: Expression = referent): Value {
    return this.budget.step(() => evaluate(referent, use));
  }

  follow(node: Node): Referent {
    return this.budget.step(() => follow(node, this));
  }

  unknown(node: Node, reason: UnknownValue["reason"] = "run-time"): UnknownValue {
    return unknownValue(this.origin(node), node.isMissing ? "unfinished" : reason, node.text);
  }

  /** The evaluator for what `use` refers to. None where that would go round in a circle, or past a limit. */
  through(use: Node, shared: boolean, frame = this.frame): Evaluator | undefined {
    const trail = this.trailThrough(use, shared);
    return trail && new Evaluator(this.run, frame, trail);
  }

  protected override spanOf(node: Node): Span {
    return node.span;
  }
}

export function valueAt({ node, evaluator }: Expression): Value {
  return evaluator.value(node);
}

export function referentAt({ node, evaluator }: Expression): Referent {
  return evaluator.follow(node);
}
