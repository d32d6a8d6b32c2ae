import { beforeAll, describe, expect, test } from "vitest";
import { findMcp2, MCP_2_PACKAGES } from "../../../scripts/programs/python.mjs";
import { FORMS } from "./forms";
import { expectPredicted, schemasSent } from "./sent";
import { asking, resolving } from "./support";

const python = findMcp2();
const pushed = FORMS.map(({ type, declarations }) => asking(type, declarations, "mcp-2"));
const resolved = FORMS.map(({ type, declarations }) => resolving(type, declarations));

describe.skipIf(!python)("mcp 2", () => {
  const sent = {};

  beforeAll(() => {
    sent.pushed = schemasSent(python, pushed, "legacy");
    sent.resolvedLegacy = schemasSent(python, resolved, "legacy");
    sent.resolved = schemasSent(python, resolved, "auto");
  }, 300_000);

  describe.each(FORMS.map(({ name }, index) => [name, index]))("%s", (_, index) => {
    test("is predicted for ctx.elicit", () => expectPredicted(pushed[index], MCP_2_PACKAGES, sent.pushed[index]));

    test("is predicted for a resolver", () => expectPredicted(resolved[index], MCP_2_PACKAGES, sent.resolved[index]));
  });

  test("a resolver asks an older client as ctx.elicit does", () => {
    expect(sent.resolvedLegacy).toEqual(sent.pushed);
  });

  test("the record, which is tested where mcp 2 is missing, is what it sends", async () => {
    const rows = FORMS.map(({ name }, index) => `${JSON.stringify([name, sent.pushed[index]])}\n`);
    await expect(rows.join("")).toMatchFileSnapshot("sent-by-mcp-2.jsonl");
  });
});
