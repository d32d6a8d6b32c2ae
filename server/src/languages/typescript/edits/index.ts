import type ts from "typescript";
import { anchorOf, type Intent, type Printed } from "../../../model/intent";
import type { Source } from "../../../model/source";
import type { Span } from "../../../model/span";
import { printLiterals } from "../../literals/intents";
import { TypeScriptSyntax } from "./syntax";

export function printTypeScript(
  source: Source,
  tree: ts.SourceFile,
  comments: () => readonly Span[],
  intents: readonly Intent[],
): Printed {
  const [first] = intents;
  return first ? printLiterals(new TypeScriptSyntax(source, tree, comments, anchorOf(first)), intents) : { edits: [] };
}
