import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../../../server/src/model/known";
import { runPython } from "../../support/python-servers";
import { editsOf, forms, intended, schemaOf, styles } from "./forms";
import { pythonWriter } from "./python-forms";
import { edited, openForm } from "./support";

const HEADS = {
  mcp: "from mcp.server.fastmcp import Context",
  fastmcp: "from fastmcp import Context",
};

const server = (library, declarations, call = 'elicit("Tell us", Form)') =>
  `${HEADS[library]}\n${declarations}\n\n\nasync def ask(ctx: Context):\n    return await ctx.${call}\n`;

const WAYS = {
  "a dict": (form, write) =>
    server("mcp", `Form = ${write.literal(schemaOf(form))}`, 'session.elicit_form("Tell us", Form)'),
  "a model for mcp 1": (form, write) => server("mcp", write.model(form, "mcp")),
  "a model for FastMCP": (form, write) => server("fastmcp", write.model(form, "fastmcp")),
  "a dataclass": (form, write) => server("fastmcp", write.dataclass(form)),
};

/** What each file's form is when the real library makes it. */
const SEND = `
from fastmcp.server.elicitation import get_elicitation_schema
from mcp.server.elicitation import _validate_elicitation_schema
def sent(text):
    names = {"__name__": "__main__"}
    exec(text, names)
    form = names["Form"]
    if isinstance(form, dict):
        return form
    if "from fastmcp" in text:
        return get_elicitation_schema(form)
    _validate_elicitation_schema(form)
    return form.model_json_schema()
result = [sent(text) for text in given]`;

/** In a class, a field with a default is never required. */
function inClass(form, edit?) {
  const isRequiredByEdit = (one) => edit?.op === "required" && edit.value && edit.field === one.name;
  return form.map((one) =>
    isRequiredByEdit(one)
      ? { ...one, default: undefined }
      : { ...one, required: one.required && one.default === undefined },
  );
}

/** With the order of the fields, and less the titles that Pydantic adds to those of `wanted` that have none. */
function essence({ properties, required = [] }, wanted) {
  const fields = Object.entries(properties).map(([name, { title, ...rest }]) => [
    name,
    wanted.properties[name]?.title ? { title, ...rest } : rest,
  ]);
  return { fields, required: required.toSorted() };
}

test("every operation on a dict or a class gives the intended form, as read and as the library sends it", async () => {
  const cases = forms.chain((form) => fc.tuple(fc.constant(form), editsOf(form), styles));
  const results = [];
  for (const [way, write] of Object.entries(WAYS)) {
    const fit = way === "a dict" ? (form) => form : inClass;
    for (const [given, edits, style] of fc.sample(cases, { seed: 6, numRuns: 20 })) {
      const form = fit(given);
      const before = write(form, pythonWriter(style)).replaceAll("\n", style.eol);
      for (const edit of edits) {
        const { refused, text } = await edited({ "server.py": before }, edit);
        const story = [JSON.stringify(edit), before, text].join("\n");
        expect(refused, story).toBeUndefined();
        expect(text.match(/note \d+,/g)?.sort(), story).toEqual(before.match(/note \d+,/g)?.sort());
        if (style.eol === "\r\n") expect(text, story).not.toMatch(/[^\r]\n|\r[^\n]/);
        const wasRequired = form.find(({ name }) => name === edit.field)?.required;
        const wanted = schemaOf(fit(intended(form, edit), !wasRequired && edit));
        const read = toJson((await openForm({ "server.py": text })).form.schema);
        expect(essence(read, wanted), story).toEqual(essence(wanted, wanted));
        results.push({ text, wanted, story });
      }
    }
  }
  runPython(
    SEND,
    results.map(({ text }) => text),
  ).forEach((sent, index) => {
    const { wanted, story } = results[index];
    // In a dataclass, Pydantic puts the fields that have `Field(...)` as their default first.
    const ordered = story.includes("@dataclass")
      ? (form) => ({ ...form, fields: new Map(form.fields) })
      : (form) => form;
    expect(ordered(essence(sent, wanted)), story).toEqual(ordered(essence(wanted, wanted)));
  });
});
