import { expect, it } from "vitest";
import { checkFindings } from "../../support/checks";
import { form, inEachLanguage } from "../../support/requests";

inEachLanguage("revision-feature", ({ allows, fixedFields, fixedSchema, reports }) => {
  const oldest = { revision: "2025-06-18" };
  const days = '«days»: { type: "array", items: { type: "string", enum: ["mon", "tue"] }, default: ["tue"] }';
  const fare = 'fare: { type: "string", «oneOf»: [{ const: "f", title: "Flexible" }] }';
  const seats = 'seats: { type: "integer", «default»: 1 }';

  it.each([days, fare, seats])("reports %s on the oldest revision only", async (field) => {
    await reports(form(field), oldest);
    await allows(form(field.replace(/[«»]/g, "")));
  });

  it("reports URL mode", () =>
    reports('{ mode: «"url"», message: "Sign in.", url: "https://example.com/in" }', oldest));

  it("allows a boolean default and enumNames", () =>
    allows(
      form('a: { type: "boolean", default: true }, b: { type: "string", enum: ["x"], enumNames: ["X"] }'),
      oldest,
    ));

  it("rewrites each for that revision", async () => {
    expect(await fixedSchema("boolean", "unsafe", form(days, 'required: ["days"]'), oldest)).toMatchObject({
      properties: { days_mon: { type: "boolean", default: false }, days_tue: { title: "Tue", default: true } },
      required: [],
    });
    expect((await fixedFields("enumNames", "safe", form(fare), oldest)).fare).toEqual({
      type: "string",
      enum: ["f"],
      enumNames: ["Flexible"],
    });
    expect((await fixedFields("Remove", "unsafe", form(seats), oldest)).seats).toEqual({ type: "integer" });
  });
});

it("reports the error that 2026-07-28 removed", () =>
  checkFindings(
    "revision-feature",
    `import { UrlElicitationRequiredError } from "@modelcontextprotocol/server";
     throw new «UrlElicitationRequiredError»([{ mode: "url", message: "Sign in.", url: "https://example.com", elicitationId: "e" }]);`,
    { revision: "2026-07-28" },
  ));

it("knows that SDK v1 had multiple choice one version before URL mode", async () => {
  const on = (version, params) => ({
    "package.json": JSON.stringify({ dependencies: { "@modelcontextprotocol/sdk": version } }),
    "server.ts": `export const ask = () => server.elicitInput(${params});`,
  });
  const link = (mode) => `{ mode: ${mode}, message: "Sign in.", url: "https://example.com/in", elicitationId: "1" }`;
  await checkFindings(
    "revision-feature",
    on("1.22.0", form('a: { type: "array", items: { type: "string", enum: ["x"] } }')),
  );
  await checkFindings("revision-feature", on("1.22.0", link('«"url"»')));
  await checkFindings("revision-feature", on("1.23.0", link('"url"')));
});
