import { posix } from "node:path";
import satisfies from "semver/functions/satisfies";
import { foldersAbove } from "../../../model/paths";
import type { Project } from "../../language";

const VERSION = String.raw`(\d+\.\d+\.\d+(?:-[\w.]+)?)`;

/** How each lockfile writes a version of a package. Searching the text is far quicker than parsing it. */
const LOCKFILES: Readonly<Record<string, (name: string) => string>> = {
  "package-lock.json": (name) => String.raw`node_modules/${name}":\s*\{\s*"version":\s*"${VERSION}`,
  "pnpm-lock.yaml": (name) => String.raw`\n  ['"]?/?${name}[@/]${VERSION}`,
  "yarn.lock": (name) => String.raw`\n"?${name}@.*\r?\n  version:? "?${VERSION}`,
  "bun.lock": (name) => String.raw`\["${name}@${VERSION}`,
};

/** The version within `range` that the nearest lockfile holds. None where it holds several. */
export function lockedVersion(name: string, range: string, folder: string, project: Project): string | undefined {
  for (const above of foldersAbove(posix.join(folder, "package.json"))) {
    for (const [file, spelling] of Object.entries(LOCKFILES)) {
      const text = project.text(posix.join(above, file));
      if (text === undefined) continue;
      const matches = text.matchAll(new RegExp(spelling(name.replaceAll(".", "\\.")), "g"));
      const locked = new Set(Array.from(matches, ([, version = ""]) => version));
      // A range such as `catalog:` or `latest` rules nothing out.
      const [only, ...others] = [...locked].filter((version) => !/\d/.test(range) || satisfies(version, range));
      return others.length === 0 ? only : undefined;
    }
  }
  return undefined;
}
