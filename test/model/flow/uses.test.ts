import { expect, it } from "vitest";
import { actionNamesOf, fieldReadsOf } from "../../../server/src/model/flow/uses";
import { ask, pushing, TOPIC } from "../../support/handlers";
import { findingsOf, openProject } from "../../support/project";

async function read(source) {
  const project = openProject(source);
  const [request] = await project.service.requests(project.path);
  return { request, project, textAt: project.textAt };
}

it("lists each read of a field once, with its spelling", async () => {
  const { request, textAt } = await read(
    pushing(`const r = ${ask(TOPIC)};
      if (r.action !== "accept" || !r.content) return say("No");
      const { topic } = r.content, { topic: about } = r.content;
      const next = ${ask(TOPIC.replace('"Which notes?"', "`More on ${r.content.topic}?`"))};
      return say(r.content["topic"] + next.action + next.content?.topic);`),
  );
  expect(fieldReadsOf(request).map(({ at, style }) => [textAt(at), style])).toEqual([
    ["topic", "shorthand"],
    ["topic", "destructured"],
    ["topic", "dotted"],
    ['"topic"', "bracketed"],
  ]);
});

it("lists the names that the action is compared with, and no others", async () => {
  const { request } = await read(
    pushing(`const r = ${ask(TOPIC)};
      switch (r.action) { case "decline": return say("No"); case "cancel": return say("Later"); }
      if (r.content?.topic === "accept") await erase();`),
  );
  expect(actionNamesOf(request).map(({ name }) => name)).toEqual(["decline", "cancel"]);
});

it.each([
  ["tests in a row", Array.from({ length: 2000 }, (_, n) => `if (a${n}) x = ${n};`).join("\n")],
  [
    "records that double",
    Array.from({ length: 200 }, (_, n) => `const v${n + 1} = { a: v${n}, b: v${n} };`).join("\n"),
  ],
  [
    "functions that call the next twice",
    Array.from({ length: 60 }, (_, n) => `function f${n}(v) { f${n + 1}(v); f${n + 1}(v); }`).join("\n"),
  ],
  ["recursion", "function f0(v) { return f0(v); }"],
  ["a long switch", `switch (k) { ${Array.from({ length: 5000 }, (_, n) => `case ${n}: break;`).join(" ")} }`],
  ["a long sum", `x = ${Array(20_000).fill("y").join(" + ")};`],
])("ends on %s, and still checks the form", async (_, code) => {
  const form = TOPIC.replace('"string"', '"object"');
  const { project } = await read(pushing(`let x; const v0 = ${ask(form)};\n${code}\nf0(v0); keep(v200);`));
  expect((await findingsOf(project)).map(({ rule }) => rule)).toEqual(["nested-field"]);
});
