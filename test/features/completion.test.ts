import { describe, expect, it } from "vitest";
import { complete } from "../support/completion";
import { findingsOf, openProject } from "../support/project";
import { form, json, typescript } from "../support/requests";
import { syntaxErrorsIn } from "../support/syntax";

const inMarkdown = (params) => ({ "guide.md": `# Guide\n\n\`\`\`jsonc\n${Object.values(json(params))[0]}\`\`\`\n` });
const CITY = 'city: { type: "string", description: "Where" }';

describe.each([
  ["TypeScript", typescript],
  ["JSON", json],
  ["Markdown", inMarkdown],
])("in %s", (_, write) => {
  const labelsAt = async (params, settings = {}) => (await complete(write(params), settings)).labels;

  it.each([
    "‸",
    `${CITY},\n      ‸`,
    `${CITY}\n      ‸`,
    `‸\n      ${CITY}`,
    `${CITY},\n      "te‸"`,
    `${CITY},\n      da‸`,
    "town: ‸",
    'note: { type: "string", description: "A" },\n‸',
  ])("inserts each kind of field at %j, leaving no finding", async (fields) => {
    const { name, labels, accept } = await complete(write(form(fields)));
    expect(labels).toHaveLength(12);
    for (const text of labels.map(accept)) {
      expect(await syntaxErrorsIn(name, text), text).toEqual([]);
      expect((await findingsOf(openProject({ [name]: text }))).filter(({ rule }) => rule !== "short-timeout")).toEqual(
        [],
      );
    }
  });

  it.each([
    ["a: { ‸ }", ["type", "title", "description"]],
    ['a: { type: "integer", title: "A", mi‸ }', ["description", "default", "minimum", "maximum"]],
    ['a: { type: "string", enum: ["x"], "‸" }', ["title", "description", "default", "enumNames"]],
    ['a: { type: "‸" }', ["string", "number", "integer", "boolean", "array"]],
    ['a: { type: "string", format: ‸ }', ["email", "uri", "date", "date-time"]],
    ['a: {\n        type: "string",\n        format: "da‸\n      }', ["email", "uri", "date", "date-time"]],
    ['a: { type: "string", enum: ["x", "y"], default: ‸ }', ["x", "y"]],
    ['a: { type: "array", items: { ‸ } }', ["type", "enum", "anyOf"]],
    ['a: { type: "array", items: { type: "string", enum: ["x", "y"] }, default: ["x", ‸] }', ["y"]],
    ['a: { type: "string", oneOf: [‸] }', ["option"]],
    ['a: { type: "string", oneOf: [{ const: "x", ‸ }] }', ["title"]],
    ['a: { type: "string", title: "‸" }', []],
    ['a: { type: "string", enum: [‸] }', []],
    ['a: { type: "string" } ‸', []],
    ["// ‸", []],
  ])("offers at %j: %j", async (fields, labels) => {
    expect(await labelsAt(form(fields))).toEqual(labels);
  });

  it("offers the names that are not yet required", async () => {
    const { labels, accept } = await complete(
      write(form(`${CITY}, "to}wn": { type: "string" }`, 'required: ["city", "t‸"]')),
    );
    expect(labels).toEqual(["to}wn"]);
    expect(accept("to}wn")).toContain('["city", "to}wn"]');
  });

  it("offers the root's keywords", async () => {
    expect(await labelsAt(form(CITY, "‸"))).toEqual(["required"]);
  });

  it("changes a key without adding a second value", async () => {
    const { accept } = await complete(write(form('a: { type: "number", "mi‸n": 1 }')));
    expect(accept("minimum")).toMatch(/minimum"?: 1 }/);
  });

  it("keeps to the configured revision", async () => {
    const labels = await labelsAt(form("‸"), { revision: "2025-06-18" });
    expect(labels.filter((label) => label.includes("choice"))).toEqual(["choice field"]);
  });
});

it("completes in a file that ends at the cursor", async () => {
  const cut = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, `${text.split("‸")[0]}‸`]));
  for (const write of [typescript, json]) {
    expect((await complete(cut(write(form('a: { type: "string", format: "‸'))))).labels).toContain("email");
    expect((await complete(cut(write(form(`${CITY},\n      ‸`))))).labels).toContain("text field");
  }
});

it("completes in a constant that another file sends, in that file's quotes", async () => {
  const { accept } = await complete({
    "form.ts": "export const trip = { type: 'object', properties: { day: { type: 'string', format: ‸ } } };",
    ...typescript('{ message: "When?", requestedSchema: trip }', 'import { trip } from "./form";'),
  });
  expect(accept("date")).toContain("format: 'date' }");
});

it("offers nothing in a tool's input schema", async () => {
  const files = typescript(form(CITY), 'const tool = { inputSchema: { type: "object", properties: { ‸ } } };');
  expect((await complete(files)).labels).toEqual([]);
});
