import { parse, printParseErrorCode } from "jsonc-parser";
import ts from "typescript";
import { languageOf, loadLanguageFor } from "../../server/src/languages";
import { fileTypeOf } from "../../server/src/languages/file-types";

/** What a parser that is independent of our own reading makes of a file. */
export async function syntaxErrorsIn(name, text) {
  const { language } = fileTypeOf(name) ?? {};
  if (language === "typescript") {
    const { parseDiagnostics } = ts.createSourceFile(name, text, ts.ScriptTarget.Latest);
    return parseDiagnostics.map((diagnostic) => diagnostic.messageText);
  }
  const errors = [];
  if (language === "json") parse(text, errors, { allowTrailingComma: name.endsWith(".jsonc") });
  return errors.map(({ error }) => printParseErrorCode(error));
}

export async function commentsIn(name, text) {
  const type = fileTypeOf(name);
  if (!type) return [];
  const source = { path: name, text, ...type };
  await loadLanguageFor(source);
  return languageOf(source)
    .comments(source)
    .map(({ start, end }) => text.slice(start, end));
}
