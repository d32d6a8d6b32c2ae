import { describe, expect, it } from "vitest";
import { openAtCaret } from "../support/caret";
import { RESPONSES, returning, round, TOPIC } from "../support/handlers";
import { expand } from "../support/snippets";
import { fenced, stay } from "../support/stay";

async function complete(files) {
  const { service, caret, edited } = openAtCaret(files);
  const { word, suggestions = [] } = (await service.completions(caret)) ?? {};
  const first = suggestions[0] && Object.values(edited([{ at: word, text: expand(suggestions[0].text) }]))[0];
  return { labels: suggestions.map(({ label }) => label), first };
}

const ACTIONS = ["accept", "decline", "cancel"];
const NAMES = ["city", "nights"];

describe.each([
  ["TypeScript", (code) => code],
  ["Markdown", fenced],
])("in %s", (_, write) => {
  it.each([
    ['if (answer.action === "‸") {}', '=== "accept")', ACTIONS],
    ["if (answer.action !== 'de‸c') {}", "!== 'accept')", ACTIONS],
    ["if (answer.action === ‸) {}", '=== "accept")', ACTIONS],
    ['const { action } = answer;\nswitch (action) { case "‸": }', 'case "accept":', ACTIONS],
    ["erase(answer.content?.‸);", "?.city)", NAMES],
    ["const data = answer.content;\ndata.‸\nreturn say('');", "data.city\n", NAMES],
    ['erase(answer.content["‸"]);', '["city"]);', [...NAMES, "room-kind"]],
    ["const { ni‸ } = answer.content;", "{ city }", NAMES],
  ])("completes %j", async (handling, completed, labels) => {
    const found = await complete(write(stay(handling)));
    expect(found.labels).toEqual(labels);
    expect(found.first).toContain(completed);
  });

  it.each(["erase(home.‸);", 'if (home.action === "‸") {}', "// answer.content.‸\nerase();", 'say("Done.‸");'])(
    "offers nothing in %j",
    async (handling) => expect((await complete(write(stay(handling)))).labels).toEqual([]),
  );
});

it("completes the fields of a round trip's answer", async () => {
  const server = returning(`const answer = acceptedContent(${RESPONSES}, "notes");
      if (!answer) return ${round({ notes: TOPIC })};
      return say(answer.‸);`);
  expect((await complete(server)).labels).toEqual(["topic"]);
});

it("leaves the file's own analysis sound", async () => {
  const { service, caret, path } = openAtCaret(stay("erase(answer.content?.ci‸ty);"));
  const before = await service.findings(path);
  await service.completions(caret);
  expect(await service.findings(path)).toEqual(before);
  expect(await service.definitions(caret)).toHaveLength(1);
});
