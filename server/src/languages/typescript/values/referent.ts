import type ts from "typescript";
import type { ScalarValue, UnknownValue, Value } from "../../../model/value";
import { scalar } from "../../evaluation/compose";
import type { Change } from "./changes";
import type { Evaluator } from "./evaluator";

/** A node, with the evaluator that knows its parameters. */
export interface Expression {
  readonly node: ts.Node;
  readonly evaluator: Evaluator;
}

/** Where an expression leads once names, members, imports and builder calls are followed. */
export type Referent = Expression & { readonly changes?: readonly Change[] } & (
    | { readonly kind: "syntax" }
    /** Of the class that is `node`. */
    | { readonly kind: "instance" }
    /** The exports of the file that is `node`. */
    | { readonly kind: "module" }
    | { readonly kind: "value"; readonly value: Value }
    | { readonly kind: "choice"; readonly options: readonly Referent[] }
    | Outside
  );

/** Something that the project's source does not define. An instance goes by the name of its class. */
export interface Outside {
  readonly kind: "outside";
  /** The specifier that it was imported from. */
  readonly module?: string;
  /** The path that leads to it, such as `["ctx", "mcpReq", "send"]`. */
  readonly names: readonly string[];
  readonly reason: UnknownValue["reason"];
}

export function outside(node: ts.Node, evaluator: Evaluator, known: Partial<Outside> = {}): Referent {
  return {
    kind: "outside",
    node,
    evaluator,
    module: known.module,
    names: known.names ?? [],
    reason: known.reason ?? "run-time",
  };
}

export function beyondLimit(node: ts.Node, evaluator: Evaluator): Referent {
  return outside(node, evaluator, { reason: "limit" });
}

export function constant(node: ts.Node, evaluator: Evaluator, value: ScalarValue["value"]): Referent {
  return { kind: "value", node, evaluator, value: scalar(evaluator.origin(node), value) };
}

export function choice(node: ts.Node, evaluator: Evaluator, referents: readonly Referent[]): Referent {
  const options = referents.flatMap(optionsOf);
  evaluator.budget.spend(options.length);
  if (options.length > 1) return { kind: "choice", node, evaluator, options };
  return options[0] ?? outside(node, evaluator);
}

export function optionsOf(referent: Referent): readonly Referent[] {
  return referent.kind === "choice" ? referent.options : [referent];
}

export function isAbsent(referent: Referent): boolean {
  return referent.kind === "value" && referent.value.kind === "scalar" && referent.value.value === undefined;
}

export function withChanges(referent: Referent, changes: readonly Change[] | undefined): Referent {
  if (!changes?.length) return referent;
  if (referent.kind === "choice") {
    return { ...referent, options: referent.options.map((option) => withChanges(option, changes)) };
  }
  return { ...referent, changes: [...(referent.changes ?? []), ...changes] };
}
