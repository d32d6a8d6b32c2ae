// The least that any checker could do: read every file, and parse those known to ask.
const { readdirSync, readFileSync } = require("node:fs");
const ts = require("typescript");

for (const path of readdirSync(".", { recursive: true }).filter((name) => name.endsWith(".ts"))) {
  const text = readFileSync(path, "utf8");
  if (path.includes("asks")) ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
}
