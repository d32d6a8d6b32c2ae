import ts from "typescript";
import type { Span } from "../../../model/span";

/** The nodes that hold a stretch of text, outermost first. */
export function nodesAround(tree: ts.SourceFile, { start, end }: Pick<Span, "start" | "end">): ts.Node[] {
  const holds = (node: ts.Node): ts.Node | undefined =>
    node.end >= end && node.pos <= start && node.getStart(tree) <= start ? node : undefined;
  const nodes: ts.Node[] = [];
  for (let node: ts.Node | undefined = tree; node; node = node.forEachChild(holds)) nodes.push(node);
  return nodes;
}

export function isExactly(tree: ts.SourceFile, node: ts.Node, at: Span): boolean {
  return node.end === at.end && node.getStart(tree) === at.start;
}

/** Parentheses and type syntax, which leave a value as it is. */
export function isTransparent(node: ts.Node): node is ts.Expression & { readonly expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

export function isAsConst(node: ts.Node): node is ts.AsExpression {
  return ts.isAsExpression(node) && ts.isConstTypeReference(node.type);
}

export function isIdentifierName(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}
