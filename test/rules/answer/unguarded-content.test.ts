import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { allows, ask, pushing, reports, TOPIC } from "../../support/handlers";

const RULE = "unguarded-content";
const accepted = (rest) => pushing(`const r = ${ask(TOPIC)};\nif (r.action !== "accept") return say("No");\n${rest}`);

reports(RULE, {
  "a member": accepted("await erase(«r.content»!.topic);"),
  "a pattern": accepted("const «{ topic }» = r.content; await erase(topic);"),
  "an alias": accepted("const form = r.content as any; await erase(«form».topic);"),
});

allows(RULE, {
  "optional chaining": accepted("await erase(r.content?.topic.trim());"),
  "a fallback": accepted("const { topic } = r.content ?? {}; await erase(topic);"),
  "a test": accepted('if (r.content == null) throw new Error("Empty"); await erase(r.content.topic);'),
  "a test of a field's type": accepted('if (typeof r.content?.topic === "string") await erase(r.content.topic);'),
  "a comparison with something unknown": accepted("if (r.content?.topic === wanted) await erase(r.content.topic);"),
  "an assertion": accepted("assert(r.content); await erase(r.content.topic);"),
  "a call that never returns": accepted('if (!r.content) fail("Empty"); await erase(r.content.topic);'),
});

it.each([
  ['if (r.action !== "accept") return say("No");', 'if (r.action !== "accept" || !r.content) return'],
  ['if (isLate || r.action !== "accept") return say("No");', 'isLate || r.action !== "accept" || !r.content)'],
  ['if (r && r.action !== "accept") return say("No");', 'r && (r.action !== "accept" || !r.content))'],
  ['if (r.action === "accept")', 'if (r.action === "accept" && r.content !== undefined)'],
  [
    'switch (r.action) { case "decline": case "cancel": return say("No"); }',
    'if (r.action === "accept" && !r.content) {',
  ],
])("tests the content too after %s", async (test, expected) => {
  const source = pushing(`const r = ${ask(TOPIC)};\n${test}\nawait erase(r.content.topic);`);
  expect((await checkFix(RULE, /Test the content/, source)).text).toContain(expected);
});
