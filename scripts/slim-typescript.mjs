import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** The files of TypeScript's source that hold its parser, its node classes and its `isX` tests. */
const PARSER = [
  /^compiler\/(core|debug|performance|tracing|types|path|scanner|parser|utilities|factory\/)/,
  /^compiler\/diagnosticInformationMap/,
  /^services\/(utilities|services)\.ts/,
];
const MESSAGE = /^ {2}(\w+): diag\(.*?\),?\n(?= {2}\w+: diag|})/gms;

const library = createRequire(import.meta.url).resolve("typescript");

/** TypeScript ships as one script, in which a comment names the file that each part came from. */
function parserModule(script) {
  const files = script.split(/^(?=\/\/ src\/)/m);
  const code = files.filter((file) => PARSER.some((name) => name.test(file.slice("// src/".length)))).join("");
  const usedMessages = new Set(code.match(/(?<=\bDiagnostics\.)\w+/g));
  const names = code.match(/(?<=^(?:function|var) )\w+/gm);
  return `${code.replace(MESSAGE, (line, name) => (usedMessages.has(name) ? line : ""))}\nexport { ${names} };`;
}

/** An enum that the bundler can see is written out as numbers wherever it is used. */
function facade(script) {
  const kinds = [...script.matchAll(/SyntaxKind\d+\["(\w+)"\] = (\d+)/g)].map(([, name, kind]) => `${name} = ${kind}`);
  return `export * from ${JSON.stringify(library)};\nexport enum SyntaxKind { ${kinds} }`;
}

/**
 * Bundles only the part of TypeScript that is used, a sixth of the whole, and turns each `ts.isX` from a search among
 * two thousand exports into a direct call. That needs `ts` to be used only as `ts.name`.
 */
export const slimTypeScript = {
  name: "slim-typescript",
  setup(bundler) {
    const script = readFileSync(library, "utf8");
    bundler.onResolve({ filter: /^typescript$/ }, ({ path }) => ({ path, namespace: "facade" }));
    bundler.onResolve({ filter: /./, namespace: "facade" }, ({ path }) => ({ path }));
    bundler.onLoad({ filter: /./, namespace: "facade" }, () => ({ contents: facade(script), loader: "ts" }));
    bundler.onLoad({ filter: /[\\/]lib[\\/]typescript\.js$/ }, () => ({ contents: parserModule(script) }));
    bundler.onLoad({ filter: /[\\/]languages[\\/]typescript[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^import ts from /m, "import * as ts from "),
      loader: "ts",
    }));
  },
};
