import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { COMMAND, onDisk } from "../support/command";

const TYPESCRIPT = 'server.elicitInput({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });';
const PYTHON = 'await ctx.elicit("Sure?", response_type=bool)';

test.each([
  [{ "server.ts": TYPESCRIPT, "tool.py": "print(1)" }, ["typescript"]],
  [{ "server.py": PYTHON, "tool.ts": "console.log(1);" }, ["python"]],
  [{ "README.md": `\`\`\`python\n${PYTHON}\n\`\`\`\n` }, ["python"]],
])("only the language that %j needs is loaded", (files, languages) => {
  const { folder: XDG_CACHE_HOME } = onDisk({});
  const options = { cwd: onDisk(files).folder, env: { ...process.env, XDG_CACHE_HOME }, encoding: "utf8" };
  const { stdout } = spawnSync(process.execPath, [COMMAND, "list", "--format", "json"], options);
  expect(JSON.parse(stdout).requests).toHaveLength(1);
  // A cache entry's last line, before its checksum, names the languages that the run loaded.
  const cache = join(XDG_CACHE_HOME, "mcp-elicit", "code");
  const program = readdirSync(cache).find((name) => name.startsWith("program"));
  const lastLine = readFileSync(join(cache, program), "latin1").slice(0, -4).split("\n").at(-1);
  expect(lastLine.match(/typescript|python/g)).toEqual(languages);
});

test("a parser is reached only by loading its own language", async () => {
  const entryPoints = ["server/src/cli/program.ts"];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    write: false,
    metafile: true,
    packages: "external",
    platform: "node",
  });
  function parsersBehind(entry) {
    const reached = new Set([`server/src/${entry}`]);
    for (const path of reached) {
      for (const one of metafile.inputs[path]?.imports ?? []) if (one.kind !== "dynamic-import") reached.add(one.path);
    }
    return ["typescript", "web-tree-sitter"].filter((parser) => reached.has(parser));
  }
  expect(["cli/program.ts", "lsp/server.ts"].flatMap(parsersBehind)).toEqual([]);
  expect(parsersBehind("languages/typescript/index.ts")).toEqual(["typescript"]);
  expect(parsersBehind("languages/python/index.ts")).not.toContain("typescript");
});
