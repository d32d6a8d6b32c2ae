import { relative, resolve, sep } from "node:path";
import { styleText } from "node:util";
import { normalizePath } from "../model/paths";

const UNPRINTABLE = /[^\P{Cc}\t]|[\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

/** The user's text, with nothing left that a terminal would obey. Each character keeps its place. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "\uFFFD");
}

export const hasColor = Boolean(process.stdout.isTTY && process.stdout.hasColors());

export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return hasColor ? styleText(style, text) : text;
}

/** The core's spelling of a path that the user typed. */
export function absolutePath(path: string): string {
  return normalizePath(resolve(path));
}

export function relativePath(path: string): string {
  return relative(".", path).replaceAll(sep, "/");
}

export function print(text: string): void {
  if (text) process.stdout.write(`${text}\n`);
}

/** JSON leaves some control characters bare, and those too could drive a terminal. */
export function asJson(value: unknown): string {
  const escaped = (character: string): string =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, escaped);
}

/** Goes to the error stream, so that the output stays fit for a program to read. */
export function tell(message: string): void {
  process.stderr.write(`mcp-elicit: ${printable(message)}\n`);
}
