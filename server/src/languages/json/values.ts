import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { LIMITS } from "../../model/reading";
import type { Source } from "../../model/source";
import type { Span } from "../../model/span";
import type { Entry, Value } from "../../model/value";

export interface JsonDocument {
  /** None for a file with nothing but comments and space. */
  readonly root: Value | undefined;
  readonly syntaxErrors: readonly Span[];
  /** The first value that lies deeper than the nesting limit. */
  readonly tooDeep: Span | undefined;
}

const documents = new WeakMap<Source, JsonDocument>();

export function readJson(source: Source): JsonDocument {
  const document = documents.get(source) ?? lower(source);
  documents.set(source, document);
  return document;
}

function lower({ path: file, text }: Source): JsonDocument {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const spanOf = ({ offset, length }: Node | ParseError): Span => ({
    file,
    start: offset,
    end: Math.min(offset + Math.max(length, 0), text.length),
  });
  const firstError = errors[0]?.offset ?? Number.POSITIVE_INFINITY;
  let tooDeep: Span | undefined;

  function valueAt(node: Node, depth: number): Value {
    const at = spanOf(node);
    if (depth > LIMITS.nesting) {
      tooDeep ??= at;
      return { kind: "unknown", at, reason: "limit", source: "…" };
    }
    // The parser can drop or misplace anything after an error.
    const open = firstError <= at.end ? "unfinished" : undefined;
    const children = node.children ?? [];
    if (node.type === "array")
      return { kind: "list", at, open, items: children.map((item) => valueAt(item, depth + 1)) };
    if (node.type !== "object") return { kind: "scalar", at, value: node.value };
    return { kind: "record", at, open, entries: children.flatMap((property) => entryAt(property, at, depth + 1)) };
  }

  function entryAt(property: Node, owner: Span, depth: number): Entry[] {
    const [key, value] = property.children ?? [];
    if (!key) return [];
    const keyAt = spanOf(key);
    const lowered: Value = value
      ? valueAt(value, depth)
      : { kind: "unknown", at: keyAt, reason: "unfinished", source: "" };
    return [{ key: key.value, keyAt, at: { ...keyAt, end: lowered.at.end }, owner, value: lowered }];
  }

  const root = tree && valueAt(tree, 0);
  return { root, syntaxErrors: errors.map(spanOf), tooDeep };
}
