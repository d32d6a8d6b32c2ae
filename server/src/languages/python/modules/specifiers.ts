import { perObject } from "../../../model/remembered";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { resolveModule } from "./resolve";

const IMPORT = /^[ \t]*(?:from +([\w.]+) +import +(\([^()]*\)|(?:\\\r?\n|[^\n#;])*)|import +([^\n#;]*))/gm;

/** The dotted path of everything that a file imports, found without a parser. `from a import b` gives `a.b`. */
export const specifiersIn = perObject((source: Source): readonly string[] =>
  [...source.text.matchAll(IMPORT)].flatMap(([, module, members, modules]) => {
    const names = (members ?? modules ?? "").replace(/#.*/g, "").split(",");
    return names.flatMap((name) => /[\w.]+|\*/.exec(name)?.[0] ?? []).map((name) => memberPath(module ?? "", name));
  }),
);

function memberPath(module: string, name: string): string {
  return module === "" || module.endsWith(".") ? module + name : `${module}.${name}`;
}

/** The project's own files among a file's imports. */
export function importedPaths(source: Source, project: Project): string[] {
  const holders = specifiersIn(source).flatMap((path) => [path, path.replace(/(?<=[^.])\.[^.]+$|(?<=\.)[^.]+$/, "")]);
  return [...new Set([...new Set(holders)].flatMap((module) => resolveModule(module, source.path, project) ?? []))];
}
