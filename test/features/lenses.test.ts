import { expect, it } from "vitest";
import { ask, LINK, pushing, TOPIC } from "../support/handlers";
import { openProject } from "../support/project";
import { form, json, typescript } from "../support/requests";
import { fenced } from "../support/stay";

async function titlesIn(files, settings = {}) {
  const { service, path } = openProject(files, settings);
  return (await service.lenses(path)).map(({ title }) => title);
}

const AGREE = form('agree: { type: "boolean" }');

it.each([
  ["TypeScript", typescript(AGREE)],
  ["JSON", json(AGREE)],
  ["Markdown", fenced(typescript(AGREE)["server.ts"])],
])("counts the fields in %s, and names no client that has no elicitation", async (_, files) => {
  expect(await titlesIn(files)).toEqual(["Preview: 1 field"]);
});

it("stands on each request", async () => {
  const { service, path, textAt } = openProject(pushing(`${ask(TOPIC)};\n${ask(LINK)};`));
  const previews = (await service.lenses(path)).filter(({ title }) => title.startsWith("Preview"));
  expect(previews.map(({ title, at }) => [title, `await ${textAt(at)}`])).toEqual([
    ["Preview: 1 field", ask(TOPIC)],
    ["Preview: link", ask(LINK)],
  ]);
});

it("says what is unknown", async () => {
  expect(await titlesIn(typescript(form("agree: input.field")))).toEqual(["Preview: 1 field, partly unknown"]);
  expect(await titlesIn(typescript(form("...input.fields")))).toEqual(["Preview: unknown fields"]);
});

it("names a client that breaks, with none configured", async () => {
  const [, breaks] = await titlesIn(typescript(form('nights: { type: "integer" }')));
  expect(breaks).toMatch(/^Breaks in .*Codex/);
});

it("leaves an ignored file alone", async () => {
  expect(await titlesIn(typescript(AGREE), { ignore: ["server.ts"] })).toEqual([]);
});
