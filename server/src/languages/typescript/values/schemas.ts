import type ts from "typescript";
import type { Value } from "../../../model/value";
import type { Noted } from "../../evaluation/evaluator";
import { type Footing, Memory, withFacts } from "../../reuse";
import { footingOf, outerBindingsOf } from "../reuse";
import { chains } from "../zod/chain";
import { thrown } from "../zod/converters";
import { provenance } from "../zod/lower/conversion";
import { installedMajor, isZodImport } from "../zod/read";
import type { Evaluator } from "./evaluator";

const memory = new Memory<ts.Node, Noted<ts.Node, Value>>(
  ({ result }) => result,
  (span) => [chains.get(span), provenance.get(span), thrown.get(span)],
);

/** A schema that names nothing but Zod is read once, for as long as edits leave it alone. */
export function evaluateSchema(node: ts.Node, evaluator: Evaluator): Value {
  function footing(): Footing | undefined {
    const own = footingOf(node);
    const bindings = own ? outerBindingsOf(node) : [];
    if (!bindings.every(isZodImport)) return undefined;
    return withFacts(own, bindings.length > 0 && installedMajor(node, evaluator));
  }
  return evaluator.recalling(memory, node, footing, () => evaluator.value(node));
}
