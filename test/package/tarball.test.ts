import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { attempt, npm, readJson } from "../../scripts/setup/commands.mjs";
import { root } from "../../scripts/setup/paths.mjs";
import { MISSPELT } from "../support/editor/servers";
import { removeFolder, temporaryFolder, writeFiles } from "../support/folders.mjs";

const project = temporaryFolder();
const installed = join(project, "node_modules", "mcp-elicit");
const quiet = { cwd: project, stdio: "pipe" };

const command = join(project, "node_modules", ".bin", process.platform === "win32" ? "mcp-elicit.cmd" : "mcp-elicit");
const mcpElicit = (...args) => attempt(command, args, quiet);

beforeAll(() => {
  writeFiles(project, { "package.json": "{}", "server.ts": MISSPELT });
  const tarball = npm(["pack", root, "--ignore-scripts", "--silent"], quiet).trim();
  npm(["install", "--offline", "--no-audit", `./${tarball}`], quiet);
});
afterAll(() => removeFolder(project));

test("the installed command knows its version", () => {
  expect(mcpElicit("--version").stdout.trim()).toBe(readJson(join(root, "package.json")).version);
});

test("the installed command finds a mistake", () => {
  const { status, stdout } = mcpElicit("check", "--format", "json");
  expect(JSON.parse(stdout).findings).toMatchObject([{ file: "server.ts", rule: "unknown-format" }]);
  expect(status).toBe(1);
});

test("the package brings the rule pages, the skill and the notices, and no source or dependency", () => {
  expect(readdirSync(join(installed, "docs", "rules"))).toEqual(readdirSync(join(root, "docs", "rules")));
  expect(readFileSync(join(installed, "dist", "third-party-notices.txt"), "utf8")).toContain("Apache License");
  expect(readdirSync(join(installed, "client", "media"))).toEqual(["skills"]);
  expect(
    ["server", "client/src", "client/webview", "test", "node_modules"].filter((name) =>
      existsSync(join(installed, name)),
    ),
  ).toEqual([]);
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["mcp-elicit"]);
});
