import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles, PackageManager } from "@vscode/vsce";
import { expect, onTestFinished, test } from "vitest";
import { readJson } from "../../scripts/setup/commands.mjs";
import { root } from "../../scripts/setup/paths.mjs";
import { writeVsix } from "../../scripts/setup/vsix.mjs";
import { removeFolder, temporaryFolder } from "../support/folders.mjs";

const packed = await listFiles({ cwd: root, packageManager: PackageManager.None });

const stringsIn = (value) => (typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

test("the .vsix is under 2.5 MB", () => {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  expect(statSync(writeVsix(join(folder, "mcp-elicit.vsix"))).size).toBeLessThan(2_500_000);
});

test("it holds every file that the manifest names", () => {
  const { main, icon, bin, contributes } = readJson(join(root, "package.json"));
  const named = stringsIn([main, icon, bin, contributes]).filter((text) => /^[\w.-]+(\/[\w.-]+)+\.[\w-]+$/.test(text));
  expect(packed).toEqual(expect.arrayContaining(named.map((path) => posix.normalize(path))));
});

test("it holds the rule pages, the licence and the notices", () => {
  const pages = readdirSync(join(root, "docs", "rules")).map((name) => `docs/rules/${name}`);
  expect(packed).toEqual(expect.arrayContaining([...pages, "LICENSE", "dist/third-party-notices.txt"]));
});

test("it holds no source, test or source map", () => {
  expect(packed.filter((path) => /\.(tsx?|map)$|^(test|scripts|examples|node_modules)\//.test(path))).toEqual([]);
});
