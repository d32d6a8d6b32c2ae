import { beforeAll, describe, test } from "vitest";
import { getPython, PYTHON_PACKAGES } from "../../../scripts/programs/python.mjs";
import { FORMS } from "./forms";
import { expectPredicted, schemasSent } from "./sent";
import { asking, server } from "./support";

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
  for (const [index, schema] of schemasSent(getPython(), projects).entries()) sent.set(projects[index], schema);
}, 300_000);

describe.each(WAYS)("the predicted schema is the one that %s sends, or both refuse", (_, cases) => {
  test.each(cases)("%s", (_name, files) => expectPredicted(files, PYTHON_PACKAGES, sent.get(files)));
});
