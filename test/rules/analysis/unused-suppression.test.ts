import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { form, inEachLanguage, json } from "../../support/requests";

const above = (ids) => form(`// mcp-elicit-disable-next-line ${ids}\n      a: { type: "string", pattern: "^a" }`);

inEachLanguage("unused-suppression", ({ allows, reports }) => {
  it("allows a comment that silences something, or whose rule is off", async () => {
    await allows(above("unsupported-keyword -- our client applies it"));
    await allows(above("unsupported-keyword, empty-form"), { rules: { "empty-form": "off" } });
  });

  it("reports each id that silences nothing, or is no rule", () =>
    reports(above("«empty-form», unsupported-keyword «nonsense»")));
});

it.each(["empty-form, unsupported-keyword", "unsupported-keyword empty-form"])(
  "removes one id from %s",
  async (ids) => {
    const { text } = await checkFix("unused-suppression", "Remove", json(above(`${ids} -- why`)));
    expect(text).toBe(json(above("unsupported-keyword -- why"))["request.jsonc"]);
  },
);

it.each(["", "empty-form -- why"])("removes the whole line of a comment that names %j", async (ids) => {
  const { text } = await checkFix("unused-suppression", "Remove", json(above(ids)));
  expect(text).toBe(json(form('a: { type: "string", pattern: "^a" }'))["request.jsonc"]);
});

it("corrects a misspelt id", async () => {
  const { text } = await checkFix("unused-suppression", "Change", json(above("unsuported-keyword")));
  expect(text).toBe(json(above("unsupported-keyword"))["request.jsonc"]);
});
