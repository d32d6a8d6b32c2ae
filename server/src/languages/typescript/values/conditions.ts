import ts from "typescript";
import { alternatives, type Value } from "../../../model/value";
import { isFunction } from "../syntax/nodes";
import { optionsOf, type Referent } from "./referent";

/** Whether a referent is truthy, where that is the same on every run. */
export function truthOf(referent: Referent): boolean | undefined {
  return agreed(referent, true, truthOfValue);
}

export function isNullish(referent: Referent): boolean | undefined {
  return agreed(referent, false, (value) =>
    value.kind === "unknown" ? undefined : value.kind === "scalar" && (value.value ?? null) === null,
  );
}

function truthOfValue(value: Value): boolean | undefined {
  if (value.kind === "scalar") return Boolean(value.value);
  return value.kind === "record" || value.kind === "list" ? true : undefined;
}

function agreed(
  referent: Referent,
  forObject: boolean,
  test: (value: Value) => boolean | undefined,
): boolean | undefined {
  const answers = optionsOf(referent).flatMap((option) =>
    isObject(option) ? forObject : alternatives(option.evaluator.valueOf(option)).map(test),
  );
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

function isObject({ kind, node }: Referent): boolean {
  return (
    kind === "syntax" && (ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node) || isFunction(node))
  );
}
