import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { getPython, PYTHON_PACKAGES } from "../../../scripts/programs/python.mjs";
import { FORMS } from "./forms";
import { asking, requestsIn, server } from "./support";

const PINS = Object.entries(PYTHON_PACKAGES).map(([name, version]) => `${name}==${version}\n`);
const byHand = (type, declarations) =>
  server(`return await ctx.session.elicit_form("Tell us.", ${type}.model_json_schema())`, declarations, "mcp-1");

const WAYS = [
  ["mcp 1", FORMS.map((form) => [form.name, asking(form.type, form.declarations, "mcp-1")])],
  ["FastMCP", FORMS.map((form) => [form.name, asking(form.type, form.declarations, "fastmcp")])],
  [
    "model_json_schema()",
    FORMS.filter(({ declarations }) => /Form\((Base|A)|create_model/.test(declarations)).map((form) => [
      form.name,
      byHand(form.type, form.declarations),
    ]),
  ],
];

const sent = new Map();

beforeAll(() => {
  const projects = WAYS.flatMap(([, cases]) => cases.map(([, files]) => files));
  const input = JSON.stringify(projects.map((files) => files["server.py"]));
  const output = execFileSync(getPython(), ["-W", "ignore", join(import.meta.dirname, "sent.py")], { input });
  for (const [index, schema] of JSON.parse(output).entries()) sent.set(projects[index], schema);
}, 300_000);

describe.each(WAYS)("the predicted schema is the one that %s sends, or both refuse", (_, cases) => {
  test.each(cases)("%s", async (_name, files) => {
    const [request] = await requestsIn({ ...files, "requirements.txt": PINS.join("") });
    const schema = sent.get(files);
    expect(request.refusals.length > 0 ? "refused" : request.requestedSchema).toEqual(schema);
    if (schema !== "refused") expect(request.fields).toEqual(Object.keys(schema.properties));
  });
});
