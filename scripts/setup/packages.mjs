import { lstatSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { isFile, npm, readJson, SetupError } from "./commands.mjs";
import { root } from "./paths.mjs";

/** Whether `node_modules` holds what the lockfile asks for. Optional packages belong to other platforms. */
export function isInstalled(folder) {
  const record = join(folder, "node_modules", ".package-lock.json");
  if (!isFile(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson(join(folder, "package-lock.json")).packages).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

export function installPackages(folder = root) {
  if (isInstalled(folder)) return;
  const modules = join(folder, "node_modules");
  // `npm ci` would empty the link's target, which belongs to someone else.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new SetupError(`${modules} links to packages that differ from the lockfile. Update them or remove the link.`);
  }
  console.log(`Installing ${relative(root, modules)}`);
  npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: folder });
}

/** The real SDKs that tests run against. */
export function installPeers() {
  const peers = join(root, "test", "peers");
  const folders = readdirSync(peers).map((name) => join(peers, name));
  for (const folder of folders) if (isFile(join(folder, "package-lock.json"))) installPackages(folder);
}
