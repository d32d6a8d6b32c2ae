import { expect, it } from "vitest";
import { form, inEachLanguage } from "../../support/requests";

inEachLanguage("nested-field", ({ fixedFields, fixedSchema, reports }) => {
  const address = `«address»: { type: "object", properties: {
  // As on the label.
  street: { type: "string" },
  geo: { type: "object", properties: { lat: { type: "number" } }, required: ["lat"] }
}, required: ["geo"] }`;

  it("names the parts to ask for", async () => {
    const [{ message }] = await reports(form(address));
    expect(message).toBe(
      '"address" is an object, so clients refuse the whole form. Ask for "street" and "geo" as separate fields.',
    );
  });

  it.each([
    '«rows»: { type: "array", items: { type: "object", properties: { n: { type: "number" } } } }',
    '«extra»: { type: "object" }',
    '«size»: { $ref: "https://example.com/size.json" }',
  ])("reports %s", (field) => reports(form(field)));

  it("flattens into prefixed fields, and requires what was required all the way down", async () => {
    expect(await fixedSchema("Flatten", "unsafe", form(address, 'required: ["address"]'))).toEqual({
      type: "object",
      properties: { addressStreet: { type: "string" }, addressGeoLat: { type: "number" } },
      required: ["addressGeoLat"],
    });
  });

  it("follows the form's style of names", async () => {
    const fields = await fixedFields("Flatten", "unsafe", form(`full_name: { type: "string" },\n${address}`));
    expect(Object.keys(fields)).toEqual(["full_name", "address_street", "address_geo_lat"]);
  });

  it("does not flatten over another field", async () => {
    const [{ fixes }] = await reports(form(`addressStreet: { type: "string" },\n${address}`));
    expect(fixes).toEqual([]);
  });

  it("writes a $ref's definition in place", async () => {
    const params = form(
      'size: { $ref: "#/$defs/Size", title: "Cup" }',
      '$defs: { Size: { type: "string", title: "Size", enum: ["s"] } }',
    );
    expect(await fixedFields("in place", "safe", params)).toEqual({
      size: { type: "string", title: "Cup", enum: ["s"] },
    });
  });

  it("ends on a definition that refers to itself", () =>
    reports(
      form(
        '«node»: { $ref: "#/$defs/N" }',
        '$defs: { N: { type: "object", properties: { next: { $ref: "#/$defs/N" } } } }',
      ),
    ));
});
