import ts from "typescript";
import { enclosingFunction } from "../../syntax/nodes";
import { bindingOf, lookUp, usesOf } from "../../syntax/scopes";

/** The uses of variables in `code` that would mean something else, or nothing yet, at `place`. */
export function namesOutOfReach(code: ts.Node, place: ts.Node): ts.Identifier[] {
  const names: ts.Identifier[] = [];
  function visit(node: ts.Node): void {
    const binding = ts.isIdentifier(node) ? bindingOf(node) : undefined;
    if (binding && ts.isIdentifier(node) && usesOf(binding).includes(node)) {
      const { declaration } = binding;
      const isInside = declaration.pos >= code.pos && declaration.end <= code.end;
      const isLater = declaration.pos > place.pos && enclosingFunction(declaration) === enclosingFunction(place);
      const holdsAnswer = ts.isVariableDeclaration(declaration) && /inputResponses/.test(declaration.getText());
      if (!isInside && (isLater || holdsAnswer || lookUp(node.text, place) !== binding)) names.push(node);
    }
    ts.forEachChild(node, visit);
  }
  visit(code);
  return names;
}
