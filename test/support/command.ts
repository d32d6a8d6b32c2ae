import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { root } from "../../scripts/setup/paths.mjs";
import { removeFolder, temporaryFolder, writeFiles } from "./folders";

export const COMMAND = join(root, "dist", "mcp-elicit.js");

/** A folder of `{ name: text or bytes }` that lasts as long as the test, and the built command running in it. */
export function onDisk(files) {
  const folder = writeFiles(temporaryFolder(), files);
  onTestFinished(() => removeFolder(folder));
  const run = (...args) =>
    spawnSync(process.execPath, ["--max-old-space-size=512", COMMAND, ...args], { cwd: folder, encoding: "utf8" });
  return {
    folder,
    run,
    pathOf: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    bytes: (name) => readFileSync(join(folder, name)),
    findings: (...args) => JSON.parse(run("check", "--format", "json", ...args).stdout).findings,
  };
}
