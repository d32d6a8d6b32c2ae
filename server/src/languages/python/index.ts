import type { Language } from "../language";
import { print } from "./edits";
import { commentsOf } from "./syntax/tokens";
import { loadParser } from "./syntax/tree";

export async function loadPython(): Promise<Language> {
  await loadParser();
  return python;
}

const python: Language = {
  read: () => ({ requests: [], limits: [] }),
  schemas: () => [],
  comments: commentsOf,
  caretIn: () => undefined,
  print,
};
