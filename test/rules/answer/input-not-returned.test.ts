import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { allows, RESPONSES, reports, returning, round, TOPIC } from "../../support/handlers";

const RULE = "input-not-returned";
const whenMissing = (code, helpers = "") =>
  returning(
    `const r = inputResponse(${RESPONSES}, "t");\nif (r.kind === "missing") {\n${code}\n}\nif (r.kind !== "elicit" || r.action !== "accept") return say("No");\nawait erase();`,
    helpers,
  );
const marked = (code) => code.replace(".elicit(", ".«elicit»(");
const ROUND = round({ t: TOPIC });
const QUESTION = `inputRequired.elicit(${TOPIC})`;

reports(RULE, {
  "a dropped round": whenMissing(`${marked(ROUND)};`),
  "an awaited round": whenMissing(`await ${marked(ROUND)};`),
  "a round in an unused variable": whenMissing(`const asking = ${marked(ROUND)};`),
  "a plain object in the place of a round": whenMissing(`return { inputRequests: { t: ${marked(QUESTION)} } };`),
  "a thrown round": whenMissing(`throw ${marked(ROUND)};`),
  "a helper's round that the handler throws": whenMissing("throw «again»();", `const again = () => ${ROUND};`),
  "a bare question": whenMissing(`return ${marked(QUESTION)};`),
  "a question that is awaited as if it were pushed": returning(
    `const r = await ${marked(QUESTION)}; if (r.action === "accept") await erase();`,
  ),
  "a helper's round that the handler drops": whenMissing("«again»();", `const again = () => ${ROUND};`),
});

allows(RULE, {
  "a round in a variable": whenMissing(`const asking = ${ROUND}; return asking;`),
  "a round that is spread": whenMissing(`return { ...${ROUND}, _meta: {} };`),
  "a round that is thrown": whenMissing(`throw new NeedsInput(${ROUND});`),
  "a thrown round that the handler catches": whenMissing(`try { throw ${ROUND}; } catch (asking) { return asking; }`),
  "a thrown round that a decorator may catch": whenMissing(`throw ${ROUND};`)
    .replace("async (ctx) =>", "catching($&")
    .replace("});\n  return server", "}));\n  return server"),
  "a round that a helper throws": whenMissing("again();", `const again = () => { throw ${ROUND}; };`),
  "a question from a builder": whenMissing(
    "return inputRequired({ inputRequests: { t: question() } });",
    `const question = () => ${QUESTION};`,
  ),
  "a question in a constant": whenMissing(
    "return inputRequired({ inputRequests: { t: question } });",
    `const question = ${QUESTION};`,
  ),
  "requests that are gathered": whenMissing(
    `const inputRequests = {}; inputRequests.t = ${QUESTION}; return inputRequired({ inputRequests });`,
  ),
  "requests that are spread": whenMissing(
    `return inputRequired({ inputRequests: { ...(wide && { t: ${QUESTION} }), ...more } });`,
  ),
  "a result that is written out": whenMissing(
    `return { resultType: "input_required", inputRequests: { t: ${QUESTION} } };`,
  ),
});

it.each([
  [`${ROUND};`, `return ${ROUND};`],
  [`await ${ROUND};`, `return await ${ROUND};`],
  [`const asking = ${ROUND};`, "return asking;"],
  [`return ${QUESTION};`, `return ${ROUND};`],
  [`throw ${ROUND};`, `return ${ROUND};`],
  [`throw ${QUESTION};`, `return ${ROUND};`],
  [`const asking = ${ROUND}; throw asking;`, "return asking;"],
  [`${QUESTION};`, `return ${ROUND};`],
])("returns the request (%#)", async (code, expected) => {
  expect((await checkFix(RULE, /Return it/, whenMissing(code))).text).toContain(expected);
});
