import type { Tree as ParsedTree, TreeCursor } from "web-tree-sitter";
import { firstIndex } from "../../../model/lists";
import type { Source } from "../../../model/source";
import { changeBetween } from "../../text-change";
import type { Mend } from "./mends";
import { Node, type Tree } from "./node";

const OPERATOR_FIELDS = new Set(["operator", "operators"]);
const NOT_CODE = new Set(["comment", "line_continuation"]);
/** The text of a string is read from the source, so these need no children. */
const LEAVES = new Set(["identifier", "string_content"]);
const HOLDS_STATEMENTS = new Set(["module", "block"]);

/**
 * Copies a parse of the mended text into plain objects, with the offsets of the text as written. Each statement of
 * `earlier` that an edit left alone is moved across, since reading from WebAssembly is the slow part.
 */
export function copyTree(parsed: ParsedTree, source: Source, mends: readonly Mend[], earlier?: Tree): Tree {
  const asWritten = offsetsBefore(mends);
  const kept = earlier && keptStatements(earlier, source);
  const tree = Object.assign(earlier ?? ({} as Tree), { source });
  const hasError = parsed.rootNode.hasError;
  const cursor = parsed.walk();

  function isMended(start: number, end: number): boolean {
    return (mends[firstIndex(mends, ({ offset }) => offset >= start)]?.offset ?? Number.POSITIVE_INFINITY) <= end;
  }

  function copy(parent: Node | undefined): Node {
    const type = cursor.nodeType;
    const [start, end] = [asWritten(cursor.startIndex), asWritten(cursor.endIndex)];
    const same = parent && HOLDS_STATEMENTS.has(parent.type) ? kept?.get(start) : undefined;
    if (same?.type === type && same.end - same.start === end - start && !isMended(start, end)) return move(same, start);
    const node = new Node(type, start, end, tree);
    node.isBroken = isMended(start, end) || (hasError && cursor.currentNode.hasError);
    if (LEAVES.has(type)) return node;
    const children: Node[] = [];
    forEachChild(cursor, (field) => children.push(adopt(node, copy(node), field)));
    // A list that has grown keeps room to grow further, which would double the size of a tree.
    if (children.length > 0) node.children = children.slice();
    return node;
  }

  try {
    tree.root = copy(undefined);
    return tree;
  } finally {
    cursor.delete();
  }
}

function forEachChild(cursor: TreeCursor, visit: (field: string | undefined) => void): void {
  if (!cursor.gotoFirstChild()) return;
  do {
    const field = cursor.currentFieldName ?? undefined;
    if (cursor.nodeIsNamed ? !NOT_CODE.has(cursor.nodeType) : OPERATOR_FIELDS.has(field ?? "")) visit(field);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
}

function adopt(parent: Node, child: Node, field: string | undefined): Node {
  child.parent = parent;
  child.field = field;
  return child;
}

function move(statement: Node, start: number): Node {
  const shift = start - statement.start;
  const pending = shift === 0 ? [] : [statement];
  for (let node = pending.pop(); node; node = pending.pop()) {
    node.start += shift;
    node.end += shift;
    for (const child of node.children) pending.push(child);
  }
  return statement;
}

/** The sound statements that lie outside the edit, by where they start after it. */
function keptStatements({ root, source }: Tree, { text }: Source): Map<number, Node> {
  const { start, oldEnd, newEnd } = changeBetween(source.text, text);
  const kept = new Map<number, Node>();
  root.walk((node) => {
    const isKept =
      HOLDS_STATEMENTS.has(node.parent?.type ?? "") && !node.isBroken && (node.end < start || node.start > oldEnd);
    if (isKept) kept.set(node.start < start ? node.start : node.start + newEnd - oldEnd, node);
    return !isKept;
  });
  return kept;
}

/** Turns an offset in the mended text into one in the text as written. What a mend adds has no length there. */
function offsetsBefore(mends: readonly Mend[]): (offset: number) => number {
  let added = 0;
  const placed = mends.map(({ offset, text }) => {
    added += text.length;
    return { offset, start: offset + added - text.length, added };
  });
  return (offset) => {
    const last = placed[firstIndex(placed, ({ start }) => start >= offset) - 1];
    return last ? Math.max(offset - last.added, last.offset) : offset;
  };
}
