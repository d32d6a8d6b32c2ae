import { createScanner } from "jsonc-parser";
import type { Source } from "../../model/source";
import type { Span } from "../../model/span";

export interface Token {
  /** `junk` is anything that JSON does not allow, such as a bare word or a string with no end. */
  readonly kind: "{" | "}" | "[" | "]" | "," | ":" | "string" | "scalar" | "junk" | "end";
  readonly at: Span;
  readonly value: string | number | boolean | null;
  /** The width of its line's indentation. */
  readonly indent: number;
  readonly startsLine: boolean;
}

const PUNCTUATION = ["{", "}", "[", "]", ",", ":"] as const;

const KEYWORDS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

export function tokenize({ path: file, text }: Source): { tokens: Token[]; comments: Span[] } {
  const scanner = createScanner(text);
  const tokens: Token[] = [];
  const comments: Span[] = [];
  let line = -1;
  let indent = 0;
  if (text.startsWith("\ufeff")) scanner.setPosition(1);
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const first = text.charAt(start);
    if (first === " " || first === "\n" || first === "\t" || first === "\r") continue;
    const at = { file, start, end: Math.min(start + scanner.getTokenLength(), text.length) };
    if (first === "/" && at.end - start > 1) {
      comments.push(at);
      continue;
    }
    const startsLine = scanner.getTokenStartLine() !== line;
    if (startsLine) [line, indent] = [scanner.getTokenStartLine(), scanner.getTokenStartCharacter()];
    const punctuation = PUNCTUATION.find((mark) => mark === first);
    if (punctuation) tokens.push({ kind: punctuation, at, value: null, indent, startsLine });
    else {
      const [kind, value] = classify(first, scanner.getTokenValue(), Boolean(scanner.getTokenError()));
      tokens.push({ kind, at, value, indent, startsLine });
    }
  }
  return { tokens, comments };
}

function classify(first: string, word: string, isFaulty: boolean): [Token["kind"], Token["value"]] {
  if (first === '"') return isFaulty ? ["junk", word] : ["string", word];
  const keyword = KEYWORDS.get(word);
  if (keyword !== undefined) return ["scalar", keyword];
  if (!isFaulty && /^-?\d/.test(word)) return ["scalar", Number(word)];
  return ["junk", /^\w+$/.test(word) ? word : null];
}
