import { expect, it } from "vitest";
import { caretIn, openAtCaret } from "../support/caret";
import { pathOf } from "../support/project";
import { fenced, STAY_HANDLING, STAY_SCHEMA, stay } from "../support/stay";

async function definitions(files) {
  const { service, caret, textAt } = openAtCaret(files);
  return (await service.definitions(caret)).map((at) => [at.file, textAt({ ...at, end: at.end + 3 })]);
}

it.each([
  ["city, answer", "city: {"],
  ['city"], nights', "city: {"],
  ['city"],', "city: {"],
  ["nights }", "nights: {"],
])("leads from %s to the key", async (word, key) => {
  expect(await definitions(caretIn(stay(), word))).toEqual([[pathOf("server.ts"), key]]);
  expect(await definitions(fenced(caretIn(stay(), word)))).toEqual([[pathOf("guide.md"), key]]);
});

it("leads into the file that holds the schema", async () => {
  const files = {
    "server.ts": caretIn(stay(STAY_HANDLING, "schema", 'import { schema } from "./schema";'), "city"),
    "schema.ts": `export const schema = ${STAY_SCHEMA};`,
  };
  expect(await definitions(files)).toEqual([[pathOf("schema.ts"), "city: {"]]);
});

it("leads nowhere from the key itself, a name that the form lacks, or another object's member", async () => {
  expect(await definitions(caretIn(stay(), "city"))).toEqual([]);
  expect(await definitions(stay("erase(answer.content?.to‸wn);"))).toEqual([]);
  expect(await definitions(stay("erase(home.ci‸ty);"))).toEqual([]);
});
