import type { Packages } from "../../../model/site";
import type { Source } from "../../../model/source";
import type { Project } from "../../language";
import { manifestsAbove } from "../modules/manifests";
import { dependenciesOf, installedVersion, packageNameOf } from "../modules/packages";

export function packagesAround({ path }: Source, project: Project): Packages {
  const lists = [...manifestsAbove(path, "package.json", project)].map(({ manifest }) => dependenciesOf(manifest));
  const [nearest] = lists;
  return {
    declared: nearest && new Set(nearest.keys()),
    versionOf: (name) => installedVersion(name, path, project),
    missingFor(imports) {
      const names = new Set(
        imports.filter(({ from }) => !from.startsWith("node:")).map(({ from }) => packageNameOf(from)),
      );
      return nearest ? [...names].filter((name) => !lists.some((list) => list.has(name))) : [];
    },
  };
}

export function isInCommonJsPackage({ path }: Source, project: Project): boolean {
  const [nearest] = manifestsAbove(path, "package.json", project);
  return nearest?.manifest.type === "commonjs";
}
