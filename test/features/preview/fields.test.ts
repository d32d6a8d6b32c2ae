import { expect, test } from "vitest";
import { fieldsOf, formWith, previewOf, requestWith, serverWith } from "../../support/forms";

const fieldFor = async (source, prelude) => (await fieldsOf(serverWith(source, prelude)))[0];
const textsOf = ({ notes }) => notes.map(({ tone, text }) => `${tone}: ${text}`);

test.each([
  [{ type: "string", minLength: 2, maxLength: 2 }, "exactly 2 characters"],
  [{ type: "string", minLength: 0, maxLength: 1 }, "at most 1 character"],
  [{ type: "number", minimum: 0, maximum: 0.5 }, "0 to 0.5"],
  [{ type: "integer", minimum: -Number.MAX_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER }, undefined],
  [{ type: "array", minItems: 1, items: { type: "string", enum: ["a"] } }, "choose at least 1"],
])("%j has the hint %j", async (schema, hint) => {
  expect((await fieldsOf(formWith({ one: schema })))[0].hint).toBe(hint);
});

test.each([
  [`room: extra.room,`, undefined, /^unknown: This field is .*extra\.room/],
  [`room: { type: "string", enum: extra.rooms },`, "text", /^unknown: The options are .*extra\.rooms/],
  [`room: { type: "string", enum: ["suite", ...extra.rooms] },`, "choice", /^unknown: Some options are/],
  [`room: { type: "integer", default: extra.last },`, "integer", /^unknown: Its default is .*extra\.last/],
  [`...(extra.isBusy ? { room: { type: "string" } } : {}),`, "text", /^unknown: Asked on some runs only/],
  [`[extra.key]: { type: "string" },`, "text", /^unknown: Its name is/],
  [`room: { type: "strnig" },`, undefined, /^error: /],
  [`room: { type: "string", pattern: "^a" },`, "text", /^warning: .*pattern/],
])("%s is drawn as %s, with a note", async (source, control, note) => {
  const field = await fieldFor(source);
  expect(field.control?.kind).toBe(control);
  expect(textsOf(field)).toEqual([expect.stringMatching(note)]);
});

test("a fault in a constant is shown on the field that uses it", async () => {
  const field = await fieldFor(`day: { type: "string", format: FORMAT },`, `const FORMAT = "datte";`);
  expect(textsOf(field)).toEqual([expect.stringMatching(/^error: .*datte/)]);
});

test("an unknown spread leaves the known fields, and is told of", async () => {
  const { shown } = await previewOf(serverWith(`guest: { type: "string" }, ...extra.fields,`));
  expect(shown.body.fields.map(({ name }) => name)).toEqual(["guest"]);
  expect(textsOf(shown)).toEqual([expect.stringMatching(/^unknown: More fields/)]);
});

test("a default of the wrong type is not filled in", async () => {
  expect((await fieldFor(`nights: { type: "integer", default: "two" },`)).initial).toBeUndefined();
});

test("a fault of the whole form stands above the fields", async () => {
  const { shown } = await previewOf(formWith({ city: { type: "string" } }, ["town"]));
  expect(textsOf(shown)).toEqual([expect.stringMatching(/^error: .*town/)]);
});

test.each([
  ["https://example.com:8443/a?b#c", "example.com", "example.com"],
  ["https://bank.example@other.example/", "other.example", "other.example"],
  ["https://other.example\\@bank.example/", "other.example", "other.example"],
  ["http://[::1]:3000/", "[::1]", "[::1]"],
  ["/relative", "", undefined],
])("the host of %s is %j", async (url, host, destination) => {
  const { link } = (await previewOf(requestWith({ mode: "url", message: "Go", url }))).shown.body;
  expect(link).toMatchObject({ host, destination });
  expect(link.before + link.host + link.after).toBe(url);
});

test.each([
  ["`https://example.com/${id}`", "example.com"],
  ["`https://example.com${rest}`", undefined],
  ["`${base}/connect`", undefined],
])("the destination of %s is %j", async (url, destination) => {
  const { shown } = await previewOf(
    `server.elicitInput({ mode: "url", elicitationId: "1", message: "Go", url: ${url} });`,
  );
  expect(shown.body.link.destination).toBe(destination);
  expect(shown.notes).toMatchObject([{ tone: "unknown" }]);
});
