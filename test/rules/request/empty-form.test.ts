import { expect, it } from "vitest";
import { checkFindings } from "../../support/checks";
import { form, inEachLanguage, typescript } from "../../support/requests";

inEachLanguage("empty-form", ({ fixedSchema, reports }) => {
  const empty = '{ message: "Go on?", requestedSchema: { type: "object", properties: «{}» } }';

  it("advises on a form with no fields", async () => {
    expect(await reports(empty)).toMatchObject([{ severity: "info" }]);
  });

  it("adds a required two-value confirmation", async () => {
    expect(await fixedSchema("Add", "unsafe", empty)).toMatchObject({
      properties: { confirm: { type: "string", enum: ["no", "yes"] } },
      required: ["confirm"],
    });
  });
});

it("is quiet where the fields are not in sight", () => checkFindings("empty-form", typescript(form("...input"))));

it.each([
  'const send = (given) => server.elicitInput({ message: "Go?", requestedSchema: given.ok ? given : EMPTY });',
  'const params = { message: "Go?", requestedSchema: EMPTY }; for (const key of keys) params.requestedSchema.properties[key] = field;',
])("allows an empty form that is a fallback, or is filled later (%#)", (code) =>
  checkFindings("empty-form", code.replace("EMPTY", '{ type: "object", properties: {} }')),
);
