import { perObject } from "../model/remembered";
import type { Source } from "../model/source";

/** How a file's author lays out code, so that inserted text looks like theirs. */
export interface TextStyle {
  readonly eol: "\n" | "\r\n";
  /** One level. */
  readonly indent: string;
  readonly quote: Quote;
  readonly semicolons: boolean;
  /** After the last member of a literal that takes several lines. */
  readonly trailingCommas: boolean;
}

export type Quote = '"' | "'";

/** A file's habits show early, and it may be huge. */
const SAMPLE_LENGTH = 50_000;

export const styleOf = perObject(detect);

function detect({ text, language }: Source): TextStyle {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const lines = sample.split("\n").filter((line) => !/^\s*($|\/?\*|\/\/|#)/.test(line));
  const code = lines.map((line) => line.trim());
  const beforeClosers = code.filter((line, index) => /^[}\]]/.test(code[index + 1] ?? "") && !/[;{[}]$/.test(line));
  const statements = code.filter(
    (line) => /^(import|export|const|let|return)\b/.test(line) && /[\w"'`)\]};]$/.test(line),
  );
  return {
    eol: count(/\r\n/g) * 2 > count(/\n/g) ? "\r\n" : "\n",
    indent: commonestStep(lines) ?? (language === "python" ? "    " : "  "),
    quote: count(/([:=(,[]|from|import) ?'/g) > count(/([:=(,[]|from|import) ?"/g) ? "'" : '"',
    semicolons: statements.length === 0 || statements.some((line) => line.endsWith(";")),
    trailingCommas: beforeClosers.length === 0 || beforeClosers.some((line) => line.endsWith(",")),
  };
}

function commonestStep(lines: readonly string[]): string | undefined {
  const steps = new Map<string, number>();
  let previous = "";
  for (const indent of lines.map((line) => indentAt(line, 0))) {
    const step = indent.startsWith(previous) ? indent.slice(previous.length) : "";
    if (step) steps.set(step, (steps.get(step) ?? 0) + 1);
    previous = indent;
  }
  return [...steps].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The indentation of the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  const blanks = /[ \t]*/y;
  blanks.lastIndex = lineStartAt(text, offset);
  return blanks.exec(text)?.[0] ?? "";
}

/** A string literal that JavaScript and Python read alike and, with double quotes, JSON too. */
export function stringLiteral(value: string, preferred: Quote): string {
  const json = JSON.stringify(value).replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`);
  if (preferred === '"' || value.includes("'")) return json;
  return `'${json.slice(1, -1).replace(/\\(.)/g, (escaped, char) => (char === '"' ? char : escaped))}'`;
}

export type TemplatePart = string | { readonly expression: string };

/** A JavaScript template. `quoted` writes a part's text as a string in double quotes. */
export function templateLiteral(
  parts: readonly TemplatePart[],
  quoted: (text: string) => string = JSON.stringify,
): string {
  const escaped = (text: string): string =>
    quoted(text)
      .slice(1, -1)
      .replace(/\\.|`|\$(?=\{)/g, (found) => (found === '\\"' ? '"' : found.length === 1 ? `\\${found}` : found));
  return `\`${parts.map((part) => (typeof part === "string" ? escaped(part) : `\${${part.expression}}`)).join("")}\``;
}
