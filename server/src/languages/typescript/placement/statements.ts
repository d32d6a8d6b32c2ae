import ts from "typescript";
import type { Edit } from "../../../model/intent";
import { indentAt } from "../../text-style";
import { isFunction } from "../syntax/nodes";
import { nodeAt } from "../syntax/tree";
import type { Styler } from "./restyle";
import { insertion, pastTrailingComments, replacement, startsLine } from "./text";

/** A gap between statements. */
export interface Gap {
  /** A file, a block or a `case`; or a lone statement or an arrow function's expression, which is to become a block. */
  readonly body: ts.Node;
  /** The number of statements above it. */
  readonly index: number;
}

export function statementsOf(body: ts.Node): readonly ts.Node[] {
  return isList(body) ? body.statements : [body];
}

function isList(node: ts.Node): node is ts.SourceFile | ts.Block | ts.CaseClause {
  return ts.isSourceFile(node) || ts.isBlock(node) || ts.isCaseClause(node);
}

export function gapAfter(statement: ts.Node): Gap {
  return { body: statement.parent, index: statementsOf(statement.parent).indexOf(statement) + 1 };
}

export function offsetOf({ body, index }: Gap): number {
  return statementsOf(body)[index - 1]?.end ?? (isList(body) ? body.statements.pos : body.pos);
}

/** The nearest gap from which a `return` leaves the handler, and which runs once: in no callback, loop or `finally`. */
export function gapAtCursor(outer: ts.Node, offset: number): Gap {
  let body = outer;
  for (let node = nodeAt(outer.getSourceFile(), offset); node !== outer && node.parent; node = node.parent) {
    const isFinally = ts.isTryStatement(node.parent) && node.parent.finallyBlock === node;
    if (isFunction(node) || ts.isIterationStatement(node, false) || isFinally) body = outer;
    else if (body === outer && ts.isBlock(node) && node.getStart() < offset) body = node;
  }
  if (body.pos < outer.pos || body.end > outer.end) body = outer;
  const leaves = (node: ts.Node): boolean =>
    ts.isReturnStatement(node) || ts.isThrowStatement(node) || ts.isBreakStatement(node);
  const statements = statementsOf(body);
  const index = isList(body) ? statements.findIndex((statement) => statement.end > offset || leaves(statement)) : 0;
  return { body, index: index < 0 ? statements.length : index };
}

/** Fills a gap in a body that may not yet be a block of several lines. */
export function openAndFill(gap: Gap, code: string, styler: Styler): Edit[] {
  const [before, after] = openUp(gap.body, styler);
  return [...before, fill(gap, code, styler), ...after];
}

/** Puts code in a gap, set off by blank lines. Comments stay with the statements that they describe. */
export function fill(gap: Gap, code: string, styler: Styler): Edit {
  return putInGap(gap, styler.statements(code, indentIn(gap.body, styler)), styler);
}

/** Like `fill`, for lines that are laid out already. */
export function putInGap(gap: Gap, lines: string, styler: Styler): Edit {
  const { body, index } = gap;
  const tree = body.getSourceFile();
  const { eol, semicolons } = styler.style;
  const indent = indentIn(body, styler);
  const next = statementsOf(body)[index];
  const start = isList(body) ? pastTrailingComments(tree.text, offsetOf(gap)) : offsetOf(gap);
  const space = /\s*/y;
  space.lastIndex = start;
  const blank = space.exec(tree.text)?.[0] ?? "";
  const text = eol.repeat(index > 0 ? 2 : 1) + lines;
  const lineEnds = blank.split("\n").length - 1;
  if (lineEnds > 0) return insertion(tree, start, text + (next && lineEnds < 2 ? eol : ""));
  const continues = !semicolons && ts.isStatement(next ?? body) && /[([`]/.test(next?.getText()[0] ?? "");
  const after = next ? eol + eol + indent + (continues ? ";" : "") : eol + outerIndentOf(body);
  return replacement(tree, start, start + blank.length, text + after);
}

/** What makes a body a block of several lines, ready to be filled: the edits before the filling, and those after. */
export function openUp(body: ts.Node, styler: Styler): [before: Edit[], after: Edit[]] {
  const tree = body.getSourceFile();
  const { eol, semicolons } = styler.style;
  const statements = statementsOf(body);
  const last = statements.at(-1);
  const closing = eol + outerIndentOf(body);
  if (!last || ts.isSourceFile(body)) return [[], []];
  if (ts.isBlock(body)) {
    const gap = tree.text.slice(last.end, body.end - 1);
    return [[], /^[ \t]*$/.test(gap) ? [replacement(tree, last.end, body.end - 1, closing)] : []];
  }
  // Another case may use what this one declares.
  if (ts.isCaseClause(body) && statements.some(ts.isVariableStatement)) return [[], []];
  const opening = [insertion(tree, offsetOf({ body, index: 0 }), " {")];
  const shifted = startsLine(statements[0] ?? last) ? [] : shiftRight(last, styler);
  if (!ts.isArrowFunction(body.parent)) {
    return [opening, [...shifted, insertion(tree, pastTrailingComments(tree.text, last.end), `${closing}}`)]];
  }
  const parentheses = ts.isParenthesizedExpression(body) && /^\(\{.*\}\)$/s.test(body.getText()) ? 1 : 0;
  return [
    opening,
    [
      replacement(tree, body.getStart(), body.getStart() + parentheses, "return "),
      ...shifted,
      replacement(tree, body.end - parentheses, body.end, `${semicolons ? ";" : ""}${closing}}`),
    ],
  ];
}

function outerIndentOf(body: ts.Node): string {
  const opener = ts.isBlock(body) || ts.isCaseClause(body) ? body.getStart() : body.pos;
  return ts.isSourceFile(body) ? "" : indentAt(body.getSourceFile().text, opener);
}

export function indentIn(body: ts.Node, { style }: Styler): string {
  const [first] = statementsOf(body);
  if (first && startsLine(first)) return indentAt(body.getSourceFile().text, first.getStart());
  return ts.isSourceFile(body) ? "" : outerIndentOf(body) + style.indent;
}

/** Indents a node's later lines one level, but for those inside a string, whose value would change. */
function shiftRight(node: ts.Node, { style }: Styler): Edit[] {
  const tree = node.getSourceFile();
  return [...node.getText().matchAll(/\n(?=[^\r\n])/g)]
    .map(({ index }) => node.getStart() + index + 1)
    .filter((offset) => {
      const holder = nodeAt(tree, offset);
      return !(ts.isStringLiteralLike(holder) || ts.isTemplateLiteralToken(holder)) || holder.getStart() >= offset;
    })
    .map((offset) => insertion(tree, offset, style.indent));
}
