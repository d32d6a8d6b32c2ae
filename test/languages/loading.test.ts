import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMAND, onDisk } from "../support/command";

const PROBE = `const fs = require("node:fs");
const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => (console.error(String(path)), readFileSync(path, ...rest));`;

const TYPESCRIPT = 'server.elicitInput({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });';
const PYTHON = 'await ctx.elicit("Sure?", response_type=bool)';

test.each([
  [{ "server.ts": TYPESCRIPT, "tool.py": "print(1)" }, ["typescript.js"]],
  [{ "server.py": PYTHON, "tool.ts": "console.log(1);" }, ["python.js"]],
  [{ "README.md": `\`\`\`python\n${PYTHON}\n\`\`\`\n` }, ["python.js"]],
])("only the parser that %j needs is loaded", (files, parsers) => {
  const { folder, pathOf } = onDisk({ ...files, "probe.txt": PROBE });
  const args = ["--require", pathOf("probe.txt"), COMMAND, "list", "--format", "json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  expect(JSON.parse(stdout).requests).toHaveLength(1);
  expect(stderr.match(/(?<=dist[\\/])(typescript|python)\.js/g)).toEqual(parsers);
});
