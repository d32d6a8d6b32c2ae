import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import {
  allows,
  ask,
  CHOICE,
  CONFIRM,
  NO_FIELDS,
  OPTION,
  pushing,
  RESPONSES,
  reports,
  returning,
  round,
  TOPIC,
} from "../../support/handlers";

const RULE = "answer-ignored";
const gated = (form, test) => pushing(`const r = ${ask(form)};\nif (${test}) return say("Kept");\nawait erase();`);
const WITH_REASON = CONFIRM.replace("confirm:", 'reason: { type: "string", description: "Why" }, confirm:');

reports(RULE, {
  "a boolean": gated(CONFIRM, 'r.action !== «"accept"»'),
  "a yes-or-no choice": gated(CHOICE, 'r.action !== «"accept"» || !r.content'),
  "a typed yes": gated(TOPIC.replace("Which notes?", "Type 'yes' to erase"), 'r.action !== «"accept"»'),
  "a confirmation beside another field": pushing(
    `const r = ${ask(WITH_REASON)}; if (r.action === «"accept"») await erase(r.content?.reason);`,
  ),
  "a function that returns a verdict": pushing(
    "",
    `export async function agrees() { return (${ask(CONFIRM)}).action === «"accept"»; }`,
  ),
  "the caller of a wrapper": pushing(
    `if (await «fill»(${CONFIRM})) await erase();`,
    'async function fill(params) { const r = await server.server.elicitInput(params); return r.action === "accept" ? r.content : null; }',
  ),
  "a round trip": returning(
    `const r = inputResponse(${RESPONSES}, "sure"); if (r.kind !== "elicit") return ${round({ sure: CONFIRM })}; if (r.action !== «"accept"») return say("Kept"); await erase();`,
  ),
});

allows(RULE, {
  "an answer that is read": gated(CHOICE, 'r.action !== "accept" || r.content?.choice !== "yes"'),
  "no fields": gated(NO_FIELDS, 'r.action !== "accept"'),
  "a choice that is not yes or no": gated(CHOICE.replace('"no", "yes"', '"red", "blue"'), 'r.action !== "accept"'),
  "content that is handed on": gated(CONFIRM, 'r.action !== "accept" || !Form.parse(r.content).confirm'),
  "a computed name": gated(CONFIRM, 'r.action !== "accept" || !r.content?.[name]'),
  "content that is spread": pushing(
    `const r = ${ask(OPTION)}; if (r.action === "accept") await erase({ ...r.content });`,
  ),
  "content that is returned": pushing(
    "",
    `export async function fill() { const r = ${ask(CONFIRM)}; return { ok: r.action === "accept", values: r.content }; }`,
  ),
});

it.each([
  [gated(CONFIRM, 'r.action !== "accept"'), 'r.action !== "accept" || r.content?.confirm !== true'],
  [
    pushing(`const r = ${ask(CHOICE)};\nif (r.action === "accept") await erase();`),
    '"accept" && r.content?.choice === "yes")',
  ],
  [
    pushing(`const { action } = ${ask(CONFIRM)};\nif (action === "accept") await erase();`),
    'action === "accept" && content?.confirm === true',
  ],
  [
    gated(CONFIRM, 'r.action === "decline" || r.action === "cancel"'),
    'r.action === "accept" && r.content?.confirm !== true',
  ],
  [
    returning(
      `const r = inputResponse(${RESPONSES}, "sure");\nif (r.kind !== "elicit") return ${round({ sure: CONFIRM })};\nif (r.action === "accept") await erase();`,
    ),
    'r.action === "accept" && r.content?.confirm === true',
  ],
  [
    returning(
      `const sure = acceptedContent(${RESPONSES}, "sure");\nif (!${RESPONSES}) return ${round({ sure: CONFIRM })};\nif (sure) await erase();`,
    ),
    "if (sure && sure?.confirm !== true) {",
  ],
])("tests the answer too (%#)", async (source, expected) => {
  expect((await checkFix(RULE, /Test the answer/, source)).text).toContain(expected);
});

reports(RULE, {
  "a choice that is tested for truth": gated(CHOICE, 'r.action !== "accept" || !r.content?.«choice»'),
  "a choice that is compared with no option": gated(CHOICE, 'r.action !== "accept" || r.content?.«choice» === "No"'),
  "an answer that is only logged": pushing(
    `const r = ${ask(CONFIRM)}; if (r.action !== "accept") return say("Kept"); console.error(r.content?.«confirm»); await erase();`,
  ),
});

allows(RULE, {
  "an answer that becomes an argument": pushing(
    `const r = ${ask(CONFIRM)}; if (r.action !== "accept") return say("Kept"); await erase({ dry: !r.content?.confirm });`,
  ),
});
