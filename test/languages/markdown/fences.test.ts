import { describe, expect, it } from "vitest";
import { languageOf, loadLanguageFor } from "../../../server/src/languages";
import { applyIntents, checkClean, checkFindings, checkFix } from "../../support/checks";
import { findingsOf, openProject } from "../../support/project";

const PARAMS = `{
  "message": "Which parcel?",
  "requestedSchema": {
    "type": "object",
    "properties": {
      "parcel": {
        "type": "string",
        "format": «"uuid"»
      }
    }
  }
}`;
const MESSAGE = `{ "method": "elicitation/create", "params": ${PARAMS} }`;
const CALL = `const result = await server.elicitInput(${PARAMS});`;

const fence = (info, code, mark = "```") => `${mark}${info}\n${code}\n${mark}\n`;
const prefixed = (margin, text) => text.replace(/^(?=.)/gm, margin);
const page = (text, name = "guide.md") => ({ [name]: `# Guide 😀\n\n${text}\nThe end.\n` });
const unmarked = (text) => text.replace(/[«»]/g, "");

describe.each([
  ["JSON", fence("json", MESSAGE)],
  ["TypeScript with a title", fence('TypeScript title="a.ts"', CALL)],
  ["tildes", fence("js", CALL, "~~~")],
  ["a bare literal in JavaScript", fence("js", `// The request\n${MESSAGE.replace(/"(\w+)":/g, "$1:")}`)],
  ["members with no braces", fence("json", `"method": "elicitation/create",\n"params": ${PARAMS}`)],
  ["two messages", fence("jsonc", `{ "id": 1, "result": {} }\n// Then:\n${MESSAGE}`)],
  ["a method with no class", fence("ts", `async ask() {\n${CALL}\n}`)],
  ["a list item", `1. Send:\n\n${prefixed("    ", fence("json", MESSAGE))}`],
  ["a quotation", prefixed("> ", fence("ts", CALL))],
  ["Markdown in Markdown", fence("md", `Write:\n\n${fence("json", MESSAGE)}`, "````")],
  ["the fence after a broken one", `${fence("ts", "server.elicitInput({ message: `")}\n${fence("ts", CALL)}`],
  ["CRLF", fence("json", MESSAGE).replaceAll("\n", "\r\n")],
])("%s", (_, text) => {
  it("has its finding at the right place", () => checkFindings("unknown-format", page(text)));

  it("is fixed in place, with its margin kept", async () => {
    const [{ text: fixed }, bare] = [
      await checkFix("missing-description", "Add", page(text.replace(/«.*»/, '"date"'))),
      unmarked(text),
    ];
    const margin = /^(.*)"?format/m.exec(bare)[1].replace('"', "");
    expect(fixed).toMatch(new RegExp(`"date",\\r?\\n${margin}"?description"?: "Parcel"\\r?\\n`));
    expect(fixed.split("\n")).toHaveLength(page(bare)["guide.md"].split("\n").length + 1);
  });
});

it.each([
  ["prose", `Call \`${CALL.replaceAll("\n", " ")}\`.`],
  ["another language", fence("text", fence("json", MESSAGE), "````")],
  ["a comment", `<!--\n${fence("json", MESSAGE)}-->`],
])("reads nothing in %s", async (_, text) => {
  const project = openProject(page(unmarked(text)));
  expect(await project.service.requests(project.path)).toEqual([]);
});

describe.each(["json", "ts"])("an elision in %s", (info) => {
  it.each([
    "{ ... }",
    '{ "message": "Hi", ... }',
    '{ "message": "Hi", "requestedSchema": { … } }',
    '{ "message": "Hi", "requestedSchema": { /* the form */ } }',
    '{ "message": "Hi", "requestedSchema": "..." }',
    '{ "message": "Hi", "...": "..." }',
    '{ "mode": "url", "message": "Hi", "elicitationId": "1", "url": "<your page>" }',
    '{ "message": "Hi", "requestedSchema": { "type": "object", "required": ["b"], "properties": { "a": { "type": "string" },\n// ...\n} } }',
    '{ "message": "Hi", "requestedSchema": { "type": "object", "properties": { "a": { "type": "string", "enum": ["x", "..."], "default": "y" } } } }',
  ])("is no fault: %s", (params) =>
    checkClean(
      page(
        fence(
          info,
          info === "ts"
            ? `await server.elicitInput(${params});`
            : `{ "method": "elicitation/create", "params": ${params} }`,
        ),
      ),
    ),
  );
});

it("judges the handling of an answer only where the sample shows it all", async () => {
  const call = CALL.replace(/«.*»/, '"date"');
  const rulesIn = async (code) => (await findingsOf(openProject(page(fence("ts", code))))).map(({ rule }) => rule);
  expect(await rulesIn(`${call}\nsave(result.content.parcel);`)).toContain("unchecked-action");
  expect(await rulesIn(`${call}\n// ...\nsave(result.content.parcel);`)).not.toContain("unchecked-action");
  expect(await rulesIn(call)).not.toContain("unchecked-action");
});

it("takes requests that only follow each other for a list of ways to ask", async () => {
  const ways =
    'await ctx.elicit("Name?", response_type=str)\n\n# Or\nsize = await ctx.«elicit»("Size?", response_type=int)';
  await checkClean(page(fence("python", unmarked(ways))));
  await checkFindings("unchecked-action", page(fence("python", `${ways.replace("elicit", "«elicit»")}\nship()`)));
});

it("takes Python's {...} for a dict that is left out", () =>
  checkClean(page(fence("python", 'await session.elicit_form("Which?", {"type": "object", "properties": {...}})'))));

it.each(["guide.md", "guide.mdx"])("silences a whole fence from a comment above it, in %s", async (name) => {
  const project = openProject(
    page(unmarked(`- ${prefixed("  ", fence("json", MESSAGE)).trimStart()}\n${fence("json", MESSAGE)}`), name),
  );
  let { files } = project;
  for (const rule of ["unknown-format", "missing-description"]) {
    const edited = openProject(files);
    const { at } = (await findingsOf(edited)).find((finding) => finding.rule === rule);
    files = applyIntents(edited, [{ kind: "suppress", at, rule }]);
  }
  expect((await findingsOf(openProject(files))).map(({ rule }) => rule)).toEqual([
    "missing-description",
    "unknown-format",
  ]);
});

it("removes a comment that silences nothing", async () => {
  const { text } = await checkFix(
    "unused-suppression",
    "Remove",
    page("<!-- mcp-elicit-disable-file empty-form -->\n"),
  );
  expect(text).toBe(page("")["guide.md"]);
});

it("needs only the parsers of the fences that may ask", async () => {
  const text = fence("ts", "console.log(1);") + fence("python", "print(1)") + fence("json", MESSAGE);
  const source = { path: "/guide.md", text, language: "markdown", extension: "md" };
  await loadLanguageFor(source);
  expect(
    languageOf(source)
      .embedded(source)
      .map(({ language }) => language),
  ).toEqual(["json"]);
});

it("takes a schema under its key, with nothing beside it, for an extract", () =>
  checkClean(
    page(fence("json", '"requestedSchema": { "type": "object", "properties": { "a": { "type": "string" } } }')),
  ));

it.each([
  ["token", /[{}]|«?"[^"]*"»?/g],
  ["line", /.+/g],
])("reads JSON with a terminal's colour codes around each %s", (_, part) =>
  checkFindings("unknown-format", page(fence("json", MESSAGE.replace(part, "\x1b[1;34m$&\x1b[0m")))),
);

it("finds fences whose marks are in a terminal's colours", () =>
  checkFindings("unknown-format", page(fence("json", MESSAGE).repeat(2).replace(/```.*/g, "\x1b[32m$&\x1b[0m"))));
