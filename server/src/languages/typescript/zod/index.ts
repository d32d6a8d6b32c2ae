import type ts from "typescript";
import type { Value } from "../../../model/value";
import type { Access } from "../syntax/nodes";
import type { Evaluator } from "../values/evaluator";

/** The schema that a Zod expression stands for. None for any other expression. */
export function lowerZod(_node: ts.CallExpression | Access, _evaluator: Evaluator): Value | undefined {
  return undefined;
}
