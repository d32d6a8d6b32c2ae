import ts from "typescript";
import type { ClientChange } from "../../../../model/client/change";
import type { Edit } from "../../../../model/intent";
import type { Source } from "../../../../model/source";
import { contains, type Span } from "../../../../model/span";
import { refuse } from "../../../literals/syntax";
import { indentAt } from "../../../text-style";
import { Styler } from "../../placement/restyle";
import { appendTo, replacement } from "../../placement/text";
import { commentsOf } from "../../syntax/comments";
import { type Call, isCall, propertyNamed, unwrap, writtenName } from "../../syntax/nodes";
import { nodeAt, sourceOf, treeOf } from "../../syntax/tree";
import { lift, moved, requireSameNames, statementOf } from "./lift";
import { bodyOf, putAtStart } from "./members";

export function editClient(source: Source, at: Span, change: ClientChange): Edit[] {
  const styler = new Styler(source);
  const call = callAt(source, at);
  switch (change.kind) {
    case "declare": {
      const modes = change.modes.map((mode) => `${mode}: {}`).join(", ");
      if (!call.arguments?.length) refuse("Give the client a name and a version first.");
      return appendTo(call, call.arguments, [`{ capabilities: { elicitation: { ${modes} } } }`]);
    }
    case "move-to-start":
      return moveToStart(call, styler);
    case "merge":
      return keepingComments(merge(call, callAt(source, change.into), styler), call);
  }
}

export function callAt(source: Source, at: Span): Call {
  const node = ts.findAncestor(nodeAt(treeOf(source), at.start), ({ end }) => end >= at.end);
  return at.file === source.path && node && isCall(node) ? node : refuse("Part of this is in another file.");
}

/** `inner` are edits inside the call, which go with it. */
export function moveToStart(call: Call, styler: Styler, inner: readonly Edit[] = []): Edit[] {
  const type =
    ts.findAncestor(call, ts.isClassLike) ?? refuse("The handlers are configured outside the agent's class.");
  const statement = statementOf(call);
  if (!ts.isFunctionLike(statement.parent.parent)) refuse("The handlers are configured only under a condition.");
  if (ts.isAwaitExpression(call.parent)) refuse("Remove the await first: the call returns nothing to wait for.");
  const start = bodyOf(type, "onStart");
  requireSameNames(statement, start?.statements[0] ?? start ?? type);
  const { removal, textAt } = lift(statement, styler, inner);
  return [...putAtStart(type, textAt, styler), removal];
}

function merge(later: Call, earlier: Call, styler: Styler): Edit[] {
  const [from, into] = [tableOf(later), tableOf(earlier)];
  const statement = statementOf(later);
  const blocks = new Set([statement.parent, statementOf(earlier).parent]);
  if (blocks.size > 1 && ![...blocks].every(({ parent }) => ts.isFunctionLike(parent))) {
    refuse("The two calls run under different conditions.");
  }
  if (ts.findAncestor(later, ts.isClassLike) !== ts.findAncestor(earlier, ts.isClassLike)) {
    refuse("The two calls are not in one class.");
  }
  requireSameNames(from, earlier);
  const tree = into.getSourceFile();
  const indent = indentAt(tree.text, (into.properties.at(-1) ?? into).getStart());
  const textOf = (property: ts.Node): string =>
    moved(tree, property.pos + property.getFullText().search(/\S/), property.end, indent, styler.style.eol);
  const twinOf = ({ name }: ts.ObjectLiteralElement): ts.Node | undefined =>
    propertyNamed(into, writtenName(name) ?? "");
  const replacements = from.properties.flatMap((property) => {
    const twin = twinOf(property);
    return twin ? replacement(tree, twin.getStart(), twin.end, textOf(property)) : [];
  });
  const additions = from.properties.filter((property) => !twinOf(property)).map(textOf);
  return [...replacements, ...appendTo(into, into.properties, additions), removalOf(statement, styler)];
}

/** The comments above the statement stay where they are. */
function removalOf(statement: ts.Statement, styler: Styler): Edit {
  const { removal } = lift(statement, styler);
  const tree = statement.getSourceFile();
  const isAlone = tree.text.slice(removal.at.start, removal.at.end).trim() === statement.getText();
  return isAlone ? removal : replacement(tree, statement.getStart(), statement.end, "");
}

function tableOf(call: Call): ts.ObjectLiteralExpression {
  const table = call.arguments?.[0] && unwrap(call.arguments[0]);
  return table && ts.isObjectLiteralExpression(table) ? table : refuse("The handlers are not written in the call.");
}

/** Refuses edits that would drop a comment. */
export function keepingComments(edits: Edit[], file: ts.Node): Edit[] {
  const source = sourceOf(file);
  const words = (text: string): string => text.replace(/\s+/g, " ");
  const isLost = (comment: Span): boolean =>
    edits.some(({ at }) => contains(at, comment)) &&
    !edits.some(({ text }) => words(text).includes(words(source.text.slice(comment.start, comment.end))));
  return commentsOf(source).some(isLost) ? refuse("A comment here would be lost. Move it first.") : edits;
}
