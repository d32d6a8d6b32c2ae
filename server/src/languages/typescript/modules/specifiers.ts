import { perObject } from "../../../model/remembered";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { resolveImport } from "./resolve";

const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`\s]{1,300})["'`]/g;

/** What a file imports, re-exports or requires. It needs no parser, and so may count an import in a comment. */
export const specifiersIn = perObject((source: Source): readonly string[] => [
  ...new Set(Array.from(source.text.matchAll(IMPORT), (match) => match[1] ?? "")),
]);

/** The project's own files among a file's imports. */
export function importedPaths(source: Source, project: Project): string[] {
  return specifiersIn(source)
    .map((specifier) => resolveImport(specifier, source.path, project))
    .filter((path) => path !== undefined);
}
