import { expect, it } from "vitest";
import { caretIn, openAtCaret } from "../support/caret";
import { ask, LINK, pushing } from "../support/handlers";
import { form, json, typescript } from "../support/requests";
import { stay } from "../support/stay";
import { syntaxErrorsIn } from "../support/syntax";

/** The file with the type written, or nothing where that is not on offer. */
async function written(files) {
  const [[name, text]] = Object.entries(files);
  const { service, caret, edited } = openAtCaret({ [name]: caretIn(text, "message") });
  const fix = (await service.refactorings(caret)).find(({ title }) => title === "Write the answer's type");
  const printed = fix && service.print(fix.intents);
  return printed && "edits" in printed ? edited(printed.edits)[name] : undefined;
}

it("writes it above the tool and its comment, named after the tool, once", async () => {
  const text = await written({ "server.ts": stay().replace("server.registerTool", "// Stays.\n$&") });
  expect(text).toContain(`type EraseAnswer = {
  /** Where you stay */
  city: string;
  /** How long */
  nights?: number;
  /** Which room */
  "room-kind"?: "single" | "double";
};

// Stays.
server.registerTool`);
  expect(await written({ "server.ts": text })).toBeUndefined();
});

it.each([
  ['a: { type: "boolean" }', "a?: boolean;"],
  ['a: { type: "array", items: { anyOf: [{ const: "x", title: "X" }, { const: "y" }] } }', 'a?: ("x" | "y")[];'],
  ['a: { type: "string", enum: ["x", ...input.more] }', "a?: string;"],
  ["a: input.field", "a?: string | number | boolean | string[];"],
  ['a: { type: "number" }, ...input.more', "[name: string]: string | number | boolean | string[] | undefined;"],
  ['a: { type: "string", description: "*/ oops\\nagain" }', "/** *\\/ oops again */"],
])("types %s", async (fields, member) => {
  const text = await written(typescript(form(fields)));
  expect(text).toContain(`  ${member}\n`);
  expect(await syntaxErrorsIn("server.ts", text)).toEqual([]);
});

it("takes a free name, and the file's style", async () => {
  const styled = `type EraseAnswer = 1\n${stay()}`.replaceAll(";", "").replaceAll('"', "'").replaceAll("\n", "\r\n");
  const text = await written({ "server.ts": styled });
  expect(text).toContain("type EraseAnswer2 = {\r\n");
  expect(text).toContain("  'room-kind'?: 'single' | 'double'\r\n}\r\n");
});

it("is not offered for a link, in JavaScript or in JSON", async () => {
  expect(await written({ "server.ts": pushing(ask(LINK)) })).toBeUndefined();
  expect(await written({ "server.js": stay().replace(/: (unknown|string)(\[\])?| as const/g, "") })).toBeUndefined();
  expect(await written(json(form('a: { type: "boolean" }')))).toBeUndefined();
});
