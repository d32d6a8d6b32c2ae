import { expect, it } from "vitest";
import { checkFindings, checkFix } from "../../support/checks";
import { allows, CONFIRM, RESPONSES, reports, returning, round, TOPIC } from "../../support/handlers";

const RULE = "decline-loop";
const marked = (code) => code.replace(".elicit(", ".«elicit»(");
const FORM = `const form = acceptedContent(${RESPONSES}, "t");`;
const AGAIN = `if (!form) return ${round({ t: TOPIC })};\nawait erase(form.topic);`;
const REPLY = `const reply = inputResponse(${RESPONSES}, "t");`;

reports(RULE, {
  "accepted content alone": returning(`${FORM} ${marked(AGAIN)}`),
  "a raw answer": returning(
    `const r = ${RESPONSES}?.["t"]; if (r?.action !== "accept") return ${marked(round({ t: TOPIC }))}; await erase();`,
  ),
  "a request at the end": returning(`${FORM} if (form) return say(form.topic); return ${marked(round({ t: TOPIC }))};`),
  "a request in a helper": returning(
    `${FORM} if (!form) return again(); await erase(form.topic);`,
    `const again = () => ${marked(round({ t: TOPIC }))};`,
  ),
  "a read in a helper": returning(
    `const form = read(ctx); ${marked(AGAIN)}`,
    `const read = (ctx) => acceptedContent(${RESPONSES}, "t");`,
  ),
  "a cancel that is handled alone": returning(
    `${REPLY} if (reply.kind === "elicit" && reply.action === "cancel") return say("No"); ${FORM} ${marked(AGAIN)}`,
  ),
});

allows(RULE, {
  "a refusal that is handled first": returning(
    `${REPLY} if (reply.kind === "elicit" && reply.action !== "accept") return say("No"); ${FORM} ${AGAIN}`,
  ),
  "a refusal that is handled in the branch": returning(
    `${FORM} if (!form) { if (${RESPONSES}?.t) return say("No"); return ${round({ t: TOPIC })}; } await erase(form.topic);`,
  ),
  "a test for any answers": returning(
    `${FORM} if (!${RESPONSES}) return ${round({ t: TOPIC })}; return say(form ? form.topic : "No");`,
  ),
  "a test for the key": returning(`${FORM} if (!form && "t" in (${RESPONSES} ?? {})) return say("No"); ${AGAIN}`),
  "a helper that throws on a refusal": returning(
    `stopIfDeclined(ctx); ${FORM} ${AGAIN}`,
    `function stopIfDeclined(ctx) { if (["decline", "cancel"].includes(${RESPONSES}?.t?.action)) throw new Error("No"); }`,
  ),
  "an imported helper that is given the context": returning(`stopIfDeclined(ctx); ${FORM} ${AGAIN}`),
  "state that marks the question as asked": returning(
    `${FORM} if (!ctx.mcpReq.requestState()) return ${round({ t: TOPIC }, 'requestState: "asked"')}; return say(form ? form.topic : "No");`,
  ),
  "a limit on attempts": returning(
    `${FORM} const tries = Number(ctx.mcpReq.requestState() ?? 0); if (!form && tries < 2) return ${round({ t: TOPIC }, "requestState: String(tries + 1)")}; return say("Done");`,
  ),
  "a builder with no handler in sight": returning("", `export const again = () => ${round({ t: TOPIC })};`),
});

it("stops on decline and cancel, and imports the helper", async () => {
  const { text } = await checkFix(RULE, /Stop on decline/, returning(`// Read it.\n${FORM}\n${AGAIN}`));
  expect(text).toMatch(/import {[^}]*\binputResponse\b/);
  expect(text).toContain(`    const tReply = inputResponse(${RESPONSES}, "t");
    if (tReply.kind === "elicit" && tReply.action !== "accept") {
      return { content: [{ type: "text", text: "The user declined or cancelled." }] };
    }
    // Read it.`);
});

const LINK =
  'inputRequired({ inputRequests: { t: inputRequired.«elicitUrl»({ message: "Sign in.", url: "https://notes.example" }) } })';

reports(RULE, {
  "content that a URL answer never has": returning(`${FORM} if (!form) return ${LINK}; await erase();`),
});

it.each([
  ["cancel", `if (reply.action === "decline") return say("No"); ${FORM} ${marked(AGAIN)}`],
  [
    "no",
    `if (reply.kind === "elicit" && reply.action !== "accept") return say("No"); ${FORM}
    if (!form?.confirm) return ${marked(round({ t: CONFIRM }))}; await erase();`,
  ],
])("advises where only a %s is asked again", async (_, code) => {
  expect(await checkFindings(RULE, returning(`${REPLY} ${code}`))).toMatchObject([{ severity: "info" }]);
});

const orAsked = (first, asking) =>
  returning(`${first}
    const form = acceptedContent(${RESPONSES}, "t");
    const topic = settings.topic ?? form?.topic;
    if (!topic) return ${asking};
    await erase(topic);`);

reports(RULE, {
  "an answer that stands in for a missing value": orAsked("", round({ t: TOPIC }).replace(".elicit(", ".«elicit»(")),
});

allows(RULE, {
  "the same, after a stop on a refusal": orAsked(
    `const r = inputResponse(${RESPONSES}, "t"); if (r.kind === "elicit" && r.action !== "accept") return say("No");`,
    round({ t: TOPIC }),
  ),
});

reports(RULE, {
  "a helper that gives the round, or the tool's reply": returning(
    "const stop = gate(ctx); if (stop) return stop; await erase();",
    `function gate(ctx) {
      const form = acceptedContent(${RESPONSES}, "sure");
      if (!form) return ${round({ sure: CONFIRM }).replace(".elicit(", ".«elicit»(")};
      return form.confirm ? undefined : say("Kept");
    }`,
  ),
});

allows(RULE, {
  "a limit on attempts that comes before the answer is read": returning(
    `const tries = Number(ctx.mcpReq.requestState() ?? 0);
    if (tries > 1) return say("Gave up");
    const form = acceptedContent(${RESPONSES}, "t");
    if (!form) return ${round({ t: TOPIC }, "requestState: String(tries + 1)")};
    await erase(form.topic);`,
  ),
});

reports(RULE, {
  "state that only names the step": returning(
    `if (ctx.mcpReq.requestState()?.step === "done") return say("Done");
    const form = acceptedContent(${RESPONSES}, "t");
    if (!form) return ${round({ t: TOPIC }, 'requestState: mint({ step: "topic" })').replace(".elicit(", ".«elicit»(")};
    await erase(form.topic);`,
  ),
});
