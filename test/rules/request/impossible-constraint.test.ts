import { expect, it } from "vitest";
import { form, inEachLanguage } from "../../support/requests";

inEachLanguage("impossible-constraint", ({ allows, fixedFields, reports }) => {
  it.each([
    'type: "string", minLength: «9», maxLength: 3, default: "abcde"',
    'type: "string", maxLength: «-1»',
    'type: "string", minLength: «1.5»',
    'type: "number", maximum: «null»',
    'type: "integer", minimum: «0.2», maximum: 0.8',
  ])("reports %s", (field) => reports(form(`a: { ${field} }`)));

  it.each(['type: "number", minimum: -1.5, maximum: -1.5', 'type: "string", minLength: 0'])("allows %s", (field) =>
    allows(form(`a: { ${field} }`)),
  );

  it.each([
    ['type: "number", minimum: 9, maximum: 1', "unsafe", { minimum: 1, maximum: 9 }],
    ['type: "number", minimum: "3"', "safe", { minimum: 3 }],
    ['type: "array", items: { type: "string", enum: ["x"] }, minItems: 2', "unsafe", { minItems: 1 }],
  ])("mends %s", async (field, safety, bounds) => {
    expect((await fixedFields("", safety, form(`a: { ${field} }`))).a).toMatchObject(bounds);
  });
});
