import ts from "typescript";
import { refuse } from "../../../model/refusal";
import type { Span } from "../../../model/span";
import type { Editor } from "../../literals/editor";
import { stringLiteral } from "../../text-style";
import { nodeAt, spanOf, treeOf } from "../syntax/tree";
import { isIdentifierName } from "./syntax";

/** A destructured variable keeps its name, so nothing else has to change. */
export function renameRead(editor: Editor, at: Span, key: string): void {
  const { source, style } = editor.syntax;
  const name = nodeAt(treeOf(source), at.start);
  const { parent } = name;
  const quoted = stringLiteral(key, style.quote);
  const written = isIdentifierName(key) ? key : quoted;
  if (ts.isStringLiteralLike(name)) {
    editor.replace(spanOf(name), stringLiteral(key, name.getText().startsWith("'") ? "'" : '"'));
  } else if (ts.isPropertyAccessExpression(parent) && parent.name === name) {
    if (isIdentifierName(key)) editor.replace(spanOf(name), key);
    else if (parent.questionDotToken) editor.replace(spanOf(name), `[${quoted}]`);
    else editor.replace({ ...spanOf(name), start: parent.expression.end }, `[${quoted}]`);
  } else if (ts.isBindingElement(parent) && parent.propertyName === name) {
    if (parent.name.getText() === key) editor.replace({ ...spanOf(name), end: parent.name.end }, key);
    else editor.replace(spanOf(name), written);
  } else if (ts.isBindingElement(parent) || ts.isShorthandPropertyAssignment(parent)) {
    editor.replace(spanOf(name), `${written}: ${name.getText()}`);
  } else if (ts.isPropertyAssignment(parent) && parent.name === name) {
    editor.replace(spanOf(name), written);
  } else {
    refuse("The handler reads this field through a name that is declared elsewhere.");
  }
}
