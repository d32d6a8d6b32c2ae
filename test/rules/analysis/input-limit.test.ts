import { describe, expect, it } from "vitest";
import { findingsOf, openProject } from "../../support/project";
import { form, json, typescript } from "../../support/requests";

const times = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join(",");

describe.each([
  ["TypeScript", typescript],
  ["JSON", json],
])("in %s", (_, write) => {
  it.each([
    ["2,000 fields", () => times(2001, (index) => `f${index}: { type: "string" }`)],
    ["10,000 options", () => `a: { type: "string", enum: [${times(10_001, (index) => `"${index}"`)}] }`],
    ["200 levels", () => `a: { type: "string", default: ${"[".repeat(300)}${"]".repeat(300)} }`],
    ["5 MB", () => `a: { type: "string" } /* ${" ".repeat(5 * 1024 * 1024)} */`],
  ])("names the limit of %s", async (limit, fields) => {
    const findings = await findingsOf(openProject(write(form(fields()))));
    expect(findings.filter(({ rule }) => rule === "input-limit")).toMatchObject([
      { message: expect.stringContaining(limit) },
    ]);
  });
});
