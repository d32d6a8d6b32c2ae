import { expect, it } from "vitest";
import { checkFindings, checkFix } from "../../support/checks";
import { allows, ask, pushing, RESPONSES, reports, returning, round, TOPIC } from "../../support/handlers";

const RULE = "unknown-action";
const after = (rest, helpers = "") => pushing(`const r = ${ask(TOPIC)};\n${rest}`, helpers);

reports(RULE, {
  "a misspelling": after('if (r.action === «"accepted"») await erase();'),
  "either side": after('if («"ok"» != r.action) return say("No"); await erase();'),
  "a case": after('switch (r.action) { case "accept": await erase(); break; case «"reject"»: return say("No"); }'),
  "a list": after('if ([«"denied"», "cancel"].includes(r.action)) return say("No");'),
  "a comparison in a helper": after(
    "if (isYes(r)) await erase();",
    'const isYes = (one) => one.action === «"Accept"»;',
  ),
  "a result that a wrapper only hands on": pushing(
    `const r = await send(${TOPIC}); if (r.action === «"approve"») await erase();`,
    "const send = (params) => server.server.elicitInput(params);",
  ),
  "a round trip": returning(
    `const r = inputResponse(${RESPONSES}, "t"); if (r.kind !== "elicit") return ${round({ t: TOPIC })}; if (r.action === «"accepted"») await erase();`,
  ),
});

allows(RULE, {
  "a wrapper's own action for a failure": pushing(
    `const r = await send(${TOPIC}); if (r.action === "expired") return say("Late"); if (r.action === "accept") await erase();`,
    'async function send(params) { try { return await server.server.elicitInput(params); } catch { return { action: "expired" }; } }',
  ),
  "a wrapper's own action for a client that cannot be asked": pushing(
    `const r = await send(${TOPIC}); if (r.action === "unsupported") return say("No"); if (r.action === "accept") await erase();`,
    'async function send(params) { if (offline) return { action: "unsupported" }; return server.server.elicitInput(params); }',
  ),
  "a wrapper's own action after a test of the capability": pushing(
    `const r = await send(${TOPIC}); if (r.action === "unsupported") return say("No"); if (r.action === "accept") await erase();`,
    'async function send(params) { if (!server.server.getClientCapabilities()?.elicitation) return { action: "unsupported" }; return server.server.elicitInput(params); }',
  ),
  "a variable that starts as something else": pushing(
    `let a = "skipped"; if (needed) a = (${ask(TOPIC)}).action; if (a === "skipped" || a === "accept") await erase();`,
  ),
  "a rescued promise": pushing(
    `const r = await server.server.elicitInput(${TOPIC}).catch(() => ({ action: "error" })); if (r.action === "error") return say("No");`,
  ),
  "a raced timer": pushing(
    `const r = await Promise.race([server.server.elicitInput(${TOPIC}), sleep(9, { action: "late" })]); if (r.action === "late") return say("No");`,
  ),
  "a field that is named action": pushing(
    `const r = ${ask(TOPIC.replace("topic", "action"))}; if (r.action === "accept" && r.content?.action === "archive") await erase();`,
  ),
});

it("only advises where the real action is tested too", async () => {
  const [finding] = await checkFindings(
    RULE,
    after('if (r.action === "decline" || r.action === «"reject"») return say("No");'),
  );
  expect(finding.severity).toBe("info");
});

it.each([
  ["accepted", "accept"],
  ["reject", "decline"],
  ["canceled", "cancel"],
])("changes %s to %s", async (wrong, right) => {
  const { text } = await checkFix(RULE, /Change to/, after(`if (r.action === "${wrong}") await erase();`));
  expect(text).toContain(`r.action === "${right}"`);
});
