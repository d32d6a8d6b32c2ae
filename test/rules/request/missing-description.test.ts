import { expect, it } from "vitest";
import { checkFindings } from "../../support/checks";
import { form, inEachLanguage, typescript } from "../../support/requests";

inEachLanguage("missing-description", ({ fixedFields, reports }) => {
  it("advises on a field with no description", async () => {
    const findings = await reports(
      form('«a»: { type: "string", title: "A" }, b: { type: "string", description: "B" }'),
    );
    expect(findings).toMatchObject([{ severity: "info" }]);
  });

  it("inserts one to fill in", async () => {
    expect((await fixedFields("Add", "unsafe", form('startDate: { type: "string" }'))).startDate.description).toBe(
      "Start date",
    );
  });
});

it("is quiet where a spread may hold one", () =>
  checkFindings("missing-description", typescript(form('a: { type: "string", ...input }'))));
