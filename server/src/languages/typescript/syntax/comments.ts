import ts from "typescript";
import type { Source } from "../../../model/source";
import type { Span } from "../../../model/span";
import { treeOf } from "./tree";

/** Only the parser can tell a comment from a string, a regular expression or JSX text, so this reads between tokens. */
export function commentsOf(source: Source): Span[] {
  const tree = treeOf(source);
  const comments = new Map<number, Span>();
  const note = (start: number, end: number): void => void comments.set(start, { file: source.path, start, end });
  const pending: ts.Node[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!ts.isToken(node)) {
      for (const child of node.getChildren(tree)) pending.push(child);
    } else if (!ts.isJsxText(node)) {
      ts.forEachTrailingCommentRange(source.text, node.pos, note);
      ts.forEachLeadingCommentRange(source.text, node.pos, note);
    }
  }
  return [...comments.values()].sort((a, b) => a.start - b.start);
}
