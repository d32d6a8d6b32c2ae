import { expect, test } from "vitest";
import { formWith, serverWith } from "../../support/forms";
import { openProject } from "../../support/project";

const CLOSERS = { "{": "}", "[": "]", "(": ")", '"': '"' };

/** What an editor that closes brackets and quotes adds after this much has been typed. */
function closersFor(typed) {
  const open = [];
  for (const letter of typed) {
    if (letter === open.at(-1)) open.pop();
    else if (letter in CLOSERS) open.push(CLOSERS[letter]);
  }
  return open.reverse().join("");
}

const ZOD = `import { inputRequired } from "@modelcontextprotocol/server";
import { z } from "zod";
export const ask = () =>
  inputRequired.elicit({
    message: "Which room?",
    requestedSchema: z.object({
      first: z.string(),
      last: z.string(),
    }),
  });
`;

const CASES = [
  [
    "a literal",
    { "server.ts": serverWith(`first: { type: "string" },\n        last: { type: "string" },`) },
    "last",
    `size: { type: "string", enum: ["s", "m"] },`,
  ],
  ["Zod", { "server.ts": ZOD }, "last", `size: z.enum(["s", "m"]).optional(),`],
  [
    "JSON",
    formWith({ first: { type: "string" }, last: { type: "string" } }),
    `"last"`,
    `"size": { "type": "string", "enum": ["s", "m"] },`,
  ],
];

test.each(CASES)("typing a field in %s never loses the others unannounced", async (_, files, next, field) => {
  const { service, path } = openProject(files);
  const { text } = service.source(path);
  const offset = text.indexOf(next);
  const indent = text.slice(text.lastIndexOf("\n", offset), offset);
  const prefixes = [...field].map((_, index) => field.slice(0, index + 1));
  const misleading = [];
  for (const [version, typed] of prefixes.flatMap((prefix) => [prefix, prefix + closersFor(prefix)]).entries()) {
    service.open({ path, version, text: text.slice(0, offset) + typed + indent + text.slice(offset) });
    const { shown } = await service.previews.show(path, { offset });
    const names = shown?.body.fields?.map(({ name }) => name) ?? [];
    if (!shown?.unfinished && !(names.includes("first") && names.includes("last"))) misleading.push(typed);
  }
  expect(misleading).toEqual([]);
});
