import { perObject } from "../../model/remembered";
import type { Source } from "../../model/source";
import type { Span } from "../../model/span";
import { type FileType, fileTypeNamed } from "../file-types";
import { withoutColours } from "./colours";

/** Fenced code in a language that can be read. */
export interface Fence {
  readonly type: FileType;
  /** From the start of the opening line to the end of the code. */
  readonly at: Span;
  readonly codeStart: number;
  /** The quote marks and space before the opening mark. */
  readonly margin: string;
}

interface Blocks {
  readonly fences: readonly Fence[];
  /** The HTML and MDX comments that start a line, outside any fence. */
  readonly comments: readonly Span[];
}

interface Line {
  readonly start: number;
  readonly text: string;
}

const DEEPEST_DOCUMENT = 3;
const LINE = /.*(?:\r\n|[\n\r\u2028\u2029]|$)/g;
const OPENING = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!`)(?![^`]*`)|~{3,})[ \t{.]*([\w-]*)/;
const COMMENT = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(?:(<!--)|\{(\/\*))/;

export const blocksOf = perObject((source: Source): Blocks => {
  const lines = Array.from(source.text.matchAll(LINE), ({ 0: text, index }) => ({ start: index, text }));
  return scan(source, lines, 0);
});

function scan(source: Source, lines: readonly Line[], depth: number): Blocks {
  const fences: Fence[] = [];
  const comments: Span[] = [];
  const spanOf = (start: number, end: number): Span => ({ file: source.path, start, end });
  let skippedTo = 0;
  for (const [index, line] of lines.entries()) {
    if (line.start < skippedTo) continue;
    const comment = COMMENT.exec(line.text);
    if (comment) {
      const [opener, closer] = comment[1] ? ["<!--", "-->"] : ["/*", "*/"];
      const start = line.start + comment[0].length - opener.length;
      const end = source.text.indexOf(closer, start + 2);
      skippedTo = end < 0 ? source.text.length : end + closer.length;
      comments.push(spanOf(start, skippedTo));
    }
    const [, margin = "", mark, name = ""] = OPENING.exec(withoutColours(line.text)) ?? [];
    if (!mark) continue;
    const { code, isClosed } = codeAfter(lines, index, margin, mark);
    const last = code.at(-1) ?? line;
    const end = last.start + last.text.length;
    skippedTo = isClosed ? end + 1 : end;
    const type = fileTypeNamed(name.toLowerCase());
    if (type?.language !== "markdown") {
      if (type) fences.push({ type, at: spanOf(line.start, end), codeStart: line.start + line.text.length, margin });
    } else if (depth < DEEPEST_DOCUMENT) {
      const inner = scan(source, code, depth + 1);
      for (const fence of inner.fences) fences.push(fence);
      for (const at of inner.comments) comments.push(at);
    }
  }
  return { fences, comments };
}

/** A fence ends at a mark as long as its own, or with the quotation that holds it. */
function codeAfter(
  lines: readonly Line[],
  opening: number,
  margin: string,
  mark: string,
): { code: Line[]; isClosed: boolean } {
  const quotes = quotesIn(margin);
  const code: Line[] = [];
  for (let index = opening + 1, line = lines[index]; line; line = lines[++index]) {
    const text = withoutColours(line.text);
    const lead = /^[ \t>]*/.exec(text)?.[0] ?? "";
    if (quotesIn(lead) < quotes) break;
    const rest = text.slice(lead.length).trimEnd();
    const isMark = rest.startsWith(mark) && /^(?:`+|~+)$/.test(rest);
    if (isMark && quotesIn(lead) === quotes && lead.length < margin.length + 4) return { code, isClosed: true };
    code.push(line);
  }
  return { code, isClosed: false };
}

export function quotesIn(margin: string): number {
  return margin.split(">").length - 1;
}
