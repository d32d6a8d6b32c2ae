import { expect, test } from "vitest";
import { typescript } from "../../../server/src/languages/typescript";
import { Workspace } from "../../../server/src/workspace/workspace";
import { memoryHost, pathOf } from "../../support/project";
import { formOf } from "../../support/reading";

function open(name, text) {
  const project = new Workspace(memoryHost({ [name]: text }), {}).projectFor(pathOf(name));
  return { source: project.source(pathOf(name)), project, textAt: ({ start, end }) => text.slice(start, end) };
}

test("comments are told from strings, patterns, templates and JSX text", () => {
  const text =
    "/* a */ const s = '// no', r = /[/*]/, t = `${1 /* b */} // no`; // c\nconst e = <p>// no{/* d */}</p>;\nf({ // e\n}); /** f */";
  const { source, textAt } = open("a.tsx", text);
  expect(typescript.comments(source).map(textAt)).toEqual([
    "/* a */",
    "/* b */",
    "// c",
    "/* d */",
    "// e",
    "/** f */",
  ]);
});

test("bare schemas are the outermost ones, less a tool's", () => {
  const outer = `{ type: "object", properties: { inner: ${formOf("b")} } }`;
  const { source, project, textAt } = open(
    "a.ts",
    `const a = ${formOf("a")}; const b = ${outer}; tool({ inputSchema: ${formOf("c")} });`,
  );
  expect(typescript.schemas(source, project).map(({ at }) => textAt(at))).toEqual([formOf("a"), outer]);
});
