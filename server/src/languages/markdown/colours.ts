/** What is pasted from a terminal may keep its colour codes. */
const ESCAPE = "\x1b";
const COLOUR = new RegExp(String.raw`${ESCAPE}\[[\d;]{0,40}m`, "g");
const STRING_OR_COLOUR = new RegExp(String.raw`"(?:[^"\\\n]|\\.)*"?|${COLOUR.source}`, "g");

export function withoutColours(line: string): string {
  return line.includes(ESCAPE) ? line.replace(COLOUR, "") : line;
}

/** Each code becomes spaces, so that offsets hold. A string stays as it is, since spaces would change its value. */
export function blankColours(code: string): string {
  if (!code.includes(ESCAPE)) return code;
  return code.replace(STRING_OR_COLOUR, (found) => (found.startsWith(ESCAPE) ? " ".repeat(found.length) : found));
}
