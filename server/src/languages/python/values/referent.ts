import { flatMap } from "../../../model/lists";
import type { UnknownValue, Value } from "../../../model/value";
import { KNOWN_MODULES } from "../../../spec/python/libraries";
import type { Node } from "../syntax/node";
import type { Change } from "./changes";
import type { Evaluator } from "./evaluator";

/** A node, with the evaluator that knows its parameters. */
export interface Expression {
  readonly node: Node;
  readonly evaluator: Evaluator;
}

/** Where an expression leads once names, members, imports and builder calls are followed. */
export type Referent = Expression & { readonly changes?: readonly Change[] } & (
    | /** A method has the `self` or `cls` that it was taken from. */ {
        readonly kind: "syntax";
        readonly self?: Referent;
      }
    /** Of the class that is `node`. */
    | { readonly kind: "instance"; readonly madeBy?: Expression }
    | { readonly kind: "module"; readonly path: string }
    | { readonly kind: "value"; readonly value: Value }
    | { readonly kind: "choice"; readonly options: readonly Referent[] }
    | Outside
  );

/** Something that the project's source does not define. */
export interface Outside {
  readonly kind: "outside";
  /** The path that leads to it, such as `["pydantic", "Field"]`. An instance goes by the name of its class. */
  readonly names: readonly string[];
  /** `import` and `builtin` name the thing itself. A builtin is any name that the file does not define. */
  readonly from: "import" | "builtin" | "instance" | "variable";
  readonly reason: UnknownValue["reason"];
}

export function outside({ node, evaluator }: Expression, known: Partial<Outside> = {}): Referent {
  return {
    kind: "outside",
    node,
    evaluator,
    names: known.names ?? [],
    from: known.from ?? "variable",
    reason: known.reason ?? "run-time",
  };
}

export function syntax({ node, evaluator }: Expression): Referent {
  return { kind: "syntax", node, evaluator };
}

export function choice(at: Expression, referents: readonly Referent[]): Referent {
  const options = flatMap(referents, optionsOf);
  at.evaluator.budget.spend(options.length);
  return options.length > 1
    ? { kind: "choice", node: at.node, evaluator: at.evaluator, options }
    : (options[0] ?? outside(at));
}

export function optionsOf(referent: Referent): readonly Referent[] {
  return referent.kind === "choice" ? referent.options : [referent];
}

export function isSyntax(referent: Referent, type: string): boolean {
  return referent.kind === "syntax" && referent.node.type === type;
}

/** The last name of a builtin, or of something from the standard library, Pydantic or an MCP library. */
export function knownName(referent: Referent): string | undefined {
  if (referent.kind !== "outside") return undefined;
  const { from, names } = referent;
  const isKnown = from === "import" ? KNOWN_MODULES.has(names[0] ?? "") && names[1] !== "v1" : from === "builtin";
  return isKnown ? names.at(-1) : undefined;
}
