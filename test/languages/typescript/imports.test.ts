import { describe, expect, test } from "vitest";
import { importedPaths } from "../../../server/src/languages/typescript/modules/specifiers";
import { Workspace } from "../../../server/src/workspace/workspace";
import { findingsOf, memoryHost, openProject, pathOf } from "../../support/project";
import { fieldsIn, formOf, paramsOf, requestsIn, sketch, valueOfIt } from "../../support/reading";

const ONE = "export const it = 1;";
const json = JSON.stringify;

describe("a value from another file", () => {
  test.each([
    ["a compiled name", "import { it } from './a.js';", { "a.ts": ONE }],
    ["an index", "import { it } from './a';", { "a/index.tsx": ONE }],
    ["a dotted name", "import { it } from './a.form';", { "a.form.ts": ONE }],
    ["a default", "import it from './a.mjs';", { "a.mts": "export default 1;" }],
    [
      "a default function",
      "import f from './a'; const it = f();",
      { "a.ts": "export default function () { return 1; }" },
    ],
    ["a namespace", "import * as a from './a'; const it = a.it;", { "a.ts": ONE }],
    ["a renamed export", "import { b as it } from './a';", { "a.ts": "const c = 1; export { c as b };" }],
    [
      "re-exports",
      "import { b } from './a'; const it = b.it;",
      {
        "a.ts": "export * from './z'; export * from './b';",
        "z.ts": "export * from './a';",
        "b.ts": "export * as b from './c';",
        "c.ts": "export { it } from './d';",
        "d.ts": ONE,
      },
    ],
    ["a dynamic import", "const { it } = await import('./a.js');", { "a.ts": ONE }],
    ["module.exports", "const { it } = require('./a');", { "a.js": "const it = 1; module.exports = { it };" }],
    ["a whole CommonJS module", "const it = require('./a.cjs');", { "a.cjs": "module.exports = 1;" }],
    ["exports.name", "import a from './a'; const it = a.it;", { "a.js": "exports.it = 1;" }],
    ["import equals", "import it = require('./a');", { "a.ts": "export = 1;" }],
    ["JSON", "import a from './a.json' with { type: 'json' }; const it = a.it;", { "a.json": json({ it: 1 }) }],
    [
      "tsconfig paths",
      "import { it } from '@/a';",
      {
        "tsconfig.json": `{ "extends": "./config/base", } // root`,
        "config/base.json": json({ compilerOptions: { paths: { "@/*": ["../missing/*", "../src/*"] } } }),
        "src/a.ts": ONE,
      },
    ],
    [
      "a base URL",
      "import { it } from 'a';",
      { "jsconfig.json": json({ compilerOptions: { baseUrl: "src" } }), "src/a.js": ONE },
    ],
    [
      "package imports",
      "import { it } from '#forms/a';",
      { "package.json": json({ imports: { "#forms/*": "./src/*.js" } }), "src/a.ts": ONE },
    ],
    [
      "an npm workspace",
      "import { it } from '@shop/forms';",
      {
        "package.json": json({ workspaces: ["packages/*"] }),
        "packages/f/package.json": json({
          name: "@shop/forms",
          exports: { types: "./dist/main.d.ts", import: "./dist/main.js" },
        }),
        "packages/f/src/main.ts": ONE,
        "packages/f/dist/main.js": "export const it = 2;",
      },
    ],
    [
      "a pnpm workspace",
      "import { it } from 'forms/a';",
      {
        "package.json": "{}",
        "pnpm-workspace.yaml": "packages:\n  - 'libs/**'\n",
        "libs/x/f/package.json": json({ name: "forms" }),
        "libs/x/f/src/a.ts": ONE,
      },
    ],
  ])("%s", async (_, code, others) => expect(sketch(await valueOfIt(code, others))).toBe("1"));

  test.each([
    ["a missing file", "import { it } from './a';", {}],
    ["a missing export", "import { it } from './a';", { "a.ts": "export const other = 1;" }],
    [
      "an installed package",
      "import { it } from 'a';",
      { "node_modules/a/package.json": "{}", "node_modules/a/index.js": ONE },
    ],
    [
      "a configuration that extends itself",
      "import { it } from 'a';",
      { "tsconfig.json": json({ extends: "./tsconfig.json" }) },
    ],
  ])("%s is unknown", async (_, code, others) => {
    expect(await valueOfIt(code, others)).toMatchObject({ kind: "unknown", reason: "unresolved-import" });
  });

  test("keeps the file where it is written, and is shared", async () => {
    expect(await valueOfIt("import { it } from './a';", { "a.ts": ONE })).toMatchObject({
      at: { file: pathOf("a.ts") },
      shared: true,
    });
  });

  test("follows an unsaved edit, and a file that appears", async () => {
    const main = "import { form } from './form.js'; server.elicitInput({ message: 'Hi', requestedSchema: form });";
    const { service, path, files } = openProject({ "main.ts": main });
    const read = async () => sketch((await service.requests(path))[0].params);
    expect(await read()).toContain("?form");
    files["form.ts"] = `export const form = ${formOf("saved")};`;
    service.changedOnDisk(pathOf("form.ts"));
    expect(await read()).toContain("saved");
    service.open({ path: pathOf("form.ts"), text: `export const form = ${formOf("typed")};`, version: 1 });
    expect(await read()).toContain("typed");
  });

  test("the SDK is known through the project's own barrel", async () => {
    const main = `import { need } from './mcp'; need.elicit(${paramsOf("a")});`;
    const barrel = "export { inputRequired as need } from '@modelcontextprotocol/server';";
    expect(await fieldsIn({ "main.ts": main, "mcp.ts": barrel })).toEqual([["a"]]);
  });
});

test("imports are found without a parser", () => {
  const main = `import a from "./a.js"; export * from './b'; require("./c"); import("./d"); import "./e"; import z from "zod";`;
  const files = { "main.ts": main, ...Object.fromEntries([..."abcde"].map((name) => [`${name}.ts`, ""])) };
  const project = new Workspace(memoryHost(files), {}).projectFor(pathOf("main.ts"));
  expect(importedPaths(project.source(pathOf("main.ts")), project)).toEqual(
    [..."abcde"].map((name) => pathOf(`${name}.ts`)),
  );
});

describe("the library and its version", () => {
  const V1 = "@modelcontextprotocol/sdk";
  const V2 = "@modelcontextprotocol/server";
  const manifest = (dependencies) => ({ "package.json": json({ dependencies }) });

  test.each([
    ["1.21.1", '{ type: "array", items: { type: "string", enum: ["a"] } }', ["error"]],
    ["1.21.1", '{ type: "string", default: "a" }', ["info"]],
    ["1.22.0", '{ type: "array", items: { type: "string", enum: ["a"] } }', []],
  ])("%s decides what %s is", async (version, field, levels) => {
    const code = `server.elicitInput({ message: "Hi", requestedSchema: { type: "object", properties: { a: ${field} } } });`;
    const findings = await findingsOf(openProject({ "main.ts": code, ...manifest({ [V1]: version }) }));
    expect(findings.filter(({ rule }) => rule === "revision-feature").map(({ severity }) => severity)).toEqual(levels);
  });

  test.each([
    ["nothing", "", {}, undefined],
    ["an import", `import "${V1}/types.js";`, manifest({ [V2]: "2.0.0" }), "sdk-v1 undefined"],
    ["the manifest", "", manifest({ [V2]: "2.1.0" }), "sdk-v2 2.1.0"],
    ["a manifest with both", "", manifest({ [V1]: "1.30.0", [V2]: "2.1.0" }), undefined],
    [
      "the receiver",
      `import { Server } from "${V2}"; import "${V1}"; const server = new Server();`,
      {},
      "sdk-v2 undefined",
    ],
    ["a range", "", manifest({ [V1]: "^1.13.0" }), "sdk-v1 undefined"],
    [
      "the lockfile",
      "",
      {
        ...manifest({ [V1]: "^1.13.0" }),
        "package-lock.json": json({ packages: { [`node_modules/${V1}`]: { version: "1.17.2" } } }),
      },
      "sdk-v1 1.17.2",
    ],
    [
      "node_modules",
      "",
      { ...manifest({ [V1]: "1.13.0" }), [`node_modules/${V1}/package.json`]: json({ version: "1.25.0" }) },
      "sdk-v1 1.25.0",
    ],
  ])("from %s", async (_, code, others, expected) => {
    const [{ library }] = await requestsIn({
      "src/main.ts": `${code} server.elicitInput(${paramsOf("a")});`,
      ...others,
    });
    expect(library && `${library.library.id} ${library.version}`).toBe(expected);
  });
});
