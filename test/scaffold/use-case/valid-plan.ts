import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect } from "vitest";
import { secretAskedBy } from "../../../server/src/model/secrets";

const ajv = addFormats(new Ajv());

/** All that `Plan` promises its readers. */
export function expectValidPlan({ toolName, toolDescription, form, link }) {
  expect(toolName).toMatch(/^[a-z][a-z\d]*(_[a-z\d]+)*$/);
  expect(toolDescription).not.toBe("");
  expect(form ?? link).toBeDefined();
  if (link) expect(link.message && link.items.length).toBeTruthy();
  if (!form) return;
  expect(form.message).not.toMatch(/^$|https?:\/\//);
  expect(form.fields.length).toBeGreaterThan(0);
  expect(new Set(form.fields.map(({ name }) => name)).size).toBe(form.fields.length);
  for (const field of form.fields) expectValidField(field, form.message);
  if (form.confirms) {
    const decision = form.fields.find(({ name }) => name === form.confirms);
    expect(decision).toMatchObject({ kind: "choice", required: true, options: [{}, {}] });
    expect(["no", "reject"]).toContain(decision.options[0].value);
  }
}

function expectValidField(field, message) {
  const { name, title, description, kind, format, options, min = -Infinity, max = Infinity, default: value } = field;
  expect(name && title && description).toBeTruthy();
  expect(min).toBeLessThanOrEqual(max);
  const values = options?.map((option) => option.value) ?? [];
  expect(values.length > 0).toBe(kind.endsWith("choice"));
  expect(new Set(values).size).toBe(values.length);
  if (kind === "text") expect(secretAskedBy({ ...field, message })).toBeUndefined();
  if (format) expect(kind).toBe("text");
  if (value === undefined) return;
  if (options) return expect(values).toEqual(expect.arrayContaining([value].flat()));
  expect(ajv.validate({ type: kind === "text" ? "string" : kind, ...(format && { format }) }, value)).toBe(true);
  const size = kind === "text" ? [...value].length : value;
  expect(min <= size && size <= max).toBe(true);
}
