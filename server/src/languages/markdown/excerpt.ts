import type { Source } from "../../model/source";
import { type Fence, quotesIn } from "./blocks";
import { blankColours } from "./colours";

/** A fence's code as a file of its own language, of the same length as it has in the document. */
export interface Excerpt {
  readonly source: Source;
  /** Where its text starts in the document. */
  readonly offset: number;
}

const COMMENT_LINES = /^(?:\s|\/\/.*\n)*/;
const MEMBER = /^(?:"[^"\n]*"|'[^'\n]*'|\w+) ?:\s*[{["'\d]/;

export function excerptOf(document: Source, fence: Fence): Excerpt {
  const code = blankColours(document.text.slice(fence.codeStart, fence.at.end));
  const quotes = quotesIn(fence.margin);
  const quoteMarks = new RegExp(`^(?:[ \\t]*>){${quotes}}`, "gm");
  const bare = quotes > 0 ? code.replace(quoteMarks, (marks) => " ".repeat(marks.length)) : code;
  // The opening line of the fence leaves room for these brackets.
  const [before, after] = fence.type.language === "python" ? ["", ""] : bracketsFor(bare);
  return {
    source: { path: document.path, text: before + bare + after, ...fence.type },
    offset: fence.codeStart - before.length,
  };
}

/** The excerpt at its offset in the document, so that spans need no translation. It costs the document's length. */
export function inPlace({ source, offset }: Excerpt): Source {
  return { ...source, text: `${" ".repeat(offset - 1)}\n${source.text}` };
}

/** Documents show what is no program: a bare literal, several messages in a row, a few members of an object. */
function bracketsFor(code: string): [string, string] {
  const start = code.slice(0, 2_000).replace(COMMENT_LINES, "");
  if (start.startsWith("{") && MEMBER.test(start.slice(1).replace(COMMENT_LINES, ""))) return ["[\n", "]"];
  return MEMBER.test(start) ? ["[{\n", "}]"] : ["", ""];
}

/** New lines in a quotation need its marks again. */
export function requote(text: string, { margin }: Fence): string {
  const marks = margin.slice(0, margin.lastIndexOf(">") + 1);
  return marks ? text.replace(new RegExp(`\n {0,${marks.length}}`, "g"), `\n${marks}`) : text;
}
