import ts from "typescript";
import type { Source } from "../../../model/source";
import { contains, type Span } from "../../../model/span";
import type { Value } from "../../../model/value";
import { type Literal, type LiteralMember, type Place, refuse, type Syntax } from "../../literals/syntax";
import { type Quote, stringLiteral, styleOf, type TextStyle } from "../../text-style";
import { isAsConst, isExactly, isIdentifierName, isTransparent, nodesAround } from "./nodes";

type LiteralNode = ts.ObjectLiteralExpression | ts.ArrayLiteralExpression;

/** Object and array literals. New text follows the habits of the outermost literal around `near`. */
export class TypeScriptSyntax implements Syntax {
  readonly lineComment = "//";
  readonly style: TextStyle;
  readonly padding: "" | " ";
  private readonly quotesKeys: boolean;
  /** A schema outside a call needs this to type-check. */
  private readonly narrowsTypes: boolean;

  constructor(
    readonly source: Source,
    readonly tree: ts.SourceFile,
    readonly comments: () => readonly Span[],
    near: Span,
  ) {
    const around = nodesAround(tree, near).filter(ts.isObjectLiteralExpression);
    const sample = around[0]?.getText(tree) ?? "";
    const style = styleOf(source);
    const quote = /: (["'])/.exec(sample)?.[1] as Quote | undefined;
    const names = around.flatMap(({ properties }) => properties.flatMap(({ name }) => name ?? []));
    this.style = { ...style, quote: quote ?? style.quote };
    this.padding = /\{[\w"']/.test(sample) && !/\{ /.test(sample) ? "" : " ";
    this.quotesKeys = names.every(ts.isStringLiteral) && names.some(({ text }) => isIdentifierName(text));
    this.narrowsTypes = /\btype: ["']\w+["'] as const/.test(sample);
  }

  spanOf(node: ts.Node): Span {
    return { file: this.source.path, start: node.getStart(this.tree), end: node.end };
  }

  /** The innermost node that is exactly here. */
  nodeAt(at: Span): ts.Node | undefined {
    const node = at.file === this.source.path ? nodesAround(this.tree, at).at(-1) : undefined;
    return node && isExactly(this.tree, node, at) ? node : undefined;
  }

  literalAt(at: Span): Literal | undefined {
    let node = this.nodeAt(at);
    while (node && isTransparent(node)) node = node.expression;
    return node && isLiteral(node) ? this.literalOf(node) : undefined;
  }

  placeOf(at: Span): Place | undefined {
    if (!this.nodeAt(at)) return undefined;
    const holder = nodesAround(this.tree, at)
      .slice(0, -1)
      .findLast((node) => !isTransparent(node) && !ts.isObjectLiteralElement(node) && !ts.isComputedPropertyName(node));
    const literal = holder && isLiteral(holder) ? this.literalOf(holder) : undefined;
    const member = literal?.members.find((one) => contains(one.at, at));
    return literal && member && { literal, member };
  }

  isReplaceable(value: Value): boolean {
    return this.spells(value.at, value);
  }

  copyable(value: Value, destination: Span): Span | undefined {
    return [...(value.via ?? []), value.at].find((at) => {
      if (!this.spells(at, at === value.at ? value : undefined)) return false;
      const scope = nodesAround(this.tree, at).findLast((node) => ts.isFunctionLike(node) || ts.isBlock(node));
      return !scope || contains(this.spanOf(scope), destination);
    });
  }

  key(name: string): string {
    // Any other spelling of this key sets the prototype.
    if (name === "__proto__") return `[${this.scalar(name)}]`;
    return isIdentifierName(name) && !this.quotesKeys ? name : this.scalar(name);
  }

  scalar(value: string | number | boolean | null, key?: string): string {
    if (typeof value !== "string") return String(value);
    const suffix = this.narrowsTypes && (key === "type" || key === "format" || key === "mode") ? " as const" : "";
    return stringLiteral(value, this.style.quote) + suffix;
  }

  computed(): string {
    return "crypto.randomUUID()";
  }

  commentLine(content: string, offset: number): string {
    const around = nodesAround(this.tree, { start: offset, end: offset });
    const inner = around.findLast((node) => node.getStart(this.tree) < offset && offset < node.end) ?? this.tree;
    const isInComment = this.comments().some(({ start, end }) => start < offset && offset < end);
    if (isInComment || ts.isStringLiteralLike(inner) || ts.isTemplateLiteralToken(inner)) {
      refuse("This line starts inside a string or a comment, so no comment can go above it.");
    }
    return ts.isJsxText(inner) || ts.isJsxElement(inner) || ts.isJsxFragment(inner)
      ? `{/* ${content} */}`
      : `// ${content}`;
  }

  /** A known value that stands at a call, or at the name of a key, was made there but is not spelt there. */
  private spells(at: Span, value: Value | undefined): boolean {
    const node = this.nodeAt(at);
    if (!node || !ts.isExpression(node) || at.start === at.end) return false;
    const parent = nodesAround(this.tree, at).at(-2);
    if (parent && (ts.isPropertyAssignment(parent) || ts.isPropertyAccessExpression(parent)) && parent.name === node) {
      return false;
    }
    if (value?.kind === "record" && value.madeBy) return false;
    return !(value?.kind === "scalar" && ts.isCallExpression(node));
  }

  private literalOf(node: LiteralNode): Literal {
    const at = this.spanOf(node);
    if (ts.isArrayLiteralExpression(node)) {
      return {
        kind: "list",
        at,
        members: node.elements.map((item) => ({ at: this.spanOf(item), value: this.spanOf(item) })),
      };
    }
    return { kind: "record", at, members: node.properties.map((property) => this.memberOf(property)) };
  }

  private memberOf(property: ts.ObjectLiteralElementLike): LiteralMember {
    const member = { at: this.spanOf(property), key: property.name && this.spanOf(property.name) };
    if (!ts.isPropertyAssignment(property)) return member;
    const { initializer } = property;
    if (initializer.pos === initializer.end) refuse("A key here has no value yet.");
    return { ...member, value: this.spanOf(isAsConst(initializer) ? initializer.expression : initializer) };
  }
}

function isLiteral(node: ts.Node): node is LiteralNode {
  return ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node);
}
