import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../../scripts/setup/paths.mjs";
import { slimTypeScript } from "../../scripts/slim-typescript.mjs";

const bundle = async (options) => {
  const { outputFiles } = await build({
    ...options,
    bundle: true,
    platform: "node",
    write: false,
    plugins: [slimTypeScript],
  });
  return outputFiles[0].text;
};

/** Every node and token, and each syntax error, after a parse and again after an edit. */
function describeParse({ createSourceFile, updateSourceFile }, name, text) {
  const tokens = (node) => `${node.kind}:${node.getStart()}:${node.end}(${node.getChildren().map(tokens)})`;
  const describeTree = (tree) => [tokens(tree), tree.parseDiagnostics.map(({ start, code }) => `${start} ${code}`)];
  const tree = createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const start = text.length >> 1;
  const edited = `${text.slice(0, start)}{(<@#"\`${text.slice(start)}`;
  return [
    describeTree(tree),
    describeTree(updateSourceFile(tree, edited, { span: { start, length: 0 }, newLength: 7 })),
  ];
}

test("the slim parser reads whole and broken code as TypeScript does", async () => {
  const module = { exports: {} };
  const code = await bundle({
    stdin: { contents: 'export { createSourceFile, updateSourceFile } from "typescript";' },
  });
  new Function("module", "require", code)(module, createRequire(import.meta.url));
  const files = ["client/webview", "server/src/workspace", "scripts"].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => /\.(tsx?|mjs)$/.test(name))
      .map((name) => join(root, folder, name)),
  );
  expect(files.length).toBeGreaterThan(10);
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    expect(describeParse(module.exports, file, text), file).toEqual(describeParse(ts, file, text));
  }
});

test("every kind of syntax has its number, the bounds of a range included", async () => {
  const module = { exports: {} };
  const code = await bundle({ stdin: { contents: 'export { SyntaxKind } from "typescript";' } });
  new Function("module", "require", code)(module, createRequire(import.meta.url));
  const named = (kinds) => Object.entries(kinds).filter(([, kind]) => typeof kind === "number");
  expect(named(module.exports.SyntaxKind)).toEqual(named(ts.SyntaxKind));
});

test("the reader uses `ts` only by name, so the rest of TypeScript is shaken out", async () => {
  const code = await bundle({ entryPoints: [join(root, "server/src/languages/typescript/index.ts")] });
  expect(code.includes("function createSourceFile")).toBe(true);
  expect(code.includes("function createLanguageService")).toBe(false);
});
