import { expect, it } from "vitest";
import { ask, CONFIRM, NO_FIELDS, pushing, RESPONSES, returning, round, TOPIC } from "../../support/handlers";
import { findingsOf, openProject, pathOf } from "../../support/project";

const agent = (methods) =>
  `import { McpAgent } from "agents/mcp";\nexport class Notes extends McpAgent {\n${methods}\n}`;
const lowLevel = (
  cases,
) => `import { acceptedContent, inputRequired, inputResponse, Server } from "@modelcontextprotocol/server";
new Server({}).setRequestHandler("tools/call", async ({ params }, ctx) => { switch (params.name) { ${cases} } });`;
const roundCase = (name, form, read) => `case "${name}": {
  const r = inputResponse(${RESPONSES}, "form");
  if (r.kind !== "elicit") return ${round({ form })};
  if (r.action !== "accept" || !r.content?.${read}) return say("No");
  return run("${name}");
}`;
const service = (failure, use) => ({
  "tool.ts": `import { Prompts } from "./prompts";
export class Tool {
  constructor(private prompts: Prompts) {}
  async run(id) { ${use} await this.store.erase(id); }
}`,
  "prompts.ts": `import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
export class Prompts {
  constructor(private server: Server) {}
  async confirm(message: string): Promise<boolean | null> {
    try { return (await this.server.elicitInput({ ...${NO_FIELDS}, message })).action === "accept"; } catch { return ${failure}; }
  }
}`,
});
const OUTCOME = `async function outcome() {
  if (!server.server.getClientCapabilities()?.elicitation) return "unsupported";
  try { const r = ${ask(CONFIRM)}; return r.action === "accept" && r.content?.confirm ? "yes" : "no"; } catch { return "failed"; }
}`;

/** Whole handlers, each with every error and warning that it deserves. */
const STYLES = {
  "a service whose caller needs a yes": [
    service("null", 'if ((await this.prompts.confirm("Erase?")) !== true) return;'),
  ],
  "a service whose caller stops only on a no": [
    service("null", 'if ((await this.prompts.confirm("Erase?")) === false) return;'),
    "fail-open",
  ],
  "a service that approves on failure": [
    service("true", 'if (!(await this.prompts.confirm("Erase?"))) return;'),
    "fail-open",
  ],
  "a service with a second way to ask": [
    service("null", 'if (!((await this.prompts.confirm("Erase?")) ?? (await askInTerminal()))) return;'),
  ],
  "named outcomes": [pushing('if ((await outcome()) !== "yes") return say("Kept"); await erase();', OUTCOME)],
  "named outcomes, of which one stops": [
    pushing('if ((await outcome()) === "no") return say("Kept"); await erase();', OUTCOME),
    "fail-open",
  ],
  "named outcomes with a token as fallback": [
    pushing(
      'const o = await outcome(); if (o === "no") return say("Kept"); if (o !== "yes" && !tokens.take(args.token)) return say("Token"); await erase();',
      OUTCOME,
    ),
  ],
  "a question that is asked only sometimes": [
    pushing(
      `let r; if (risky) r = ${ask(CONFIRM)}; if (risky && (r.action !== "accept" || !r.content?.confirm)) return say("Kept"); await erase();`,
    ),
  ],
  "work that takes the content, then more work": [
    pushing(
      `try { const r = ${ask(NO_FIELDS)}; if (r.action !== "accept") return say("Kept"); await store.save(r); } catch (error) { console.error(error); } await refresh();`,
    ),
  ],
  "work with a name like logging": [
    pushing(
      `try { const r = ${ask(NO_FIELDS)}; if (r.action !== "accept") return say("Kept"); await logMeal(meal); } catch {} return reply("Done");`,
    ),
  ],
  "an offer of more after the work": [
    pushing(
      `await erase(); try { const r = ${ask(CONFIRM)}; if (r.action === "accept" && r.content?.confirm) await notify(); } catch {} return say("Done");`,
    ),
  ],
  "a decline that leads to other work": [
    pushing(
      `let mode = "trash"; try { if ((${ask(NO_FIELDS)}).action === "accept") mode = "purge"; } catch {} await erase(mode);`,
    ),
  ],
  "a yes that stops the work": [
    pushing(
      `try { const r = ${ask(CONFIRM.replace("confirm:", "skip:"))}; if (r.action === "accept" && r.content?.skip) return say("Skipped"); } catch {} await erase();`,
    ),
  ],
  "a result that settles a promise": [
    pushing(
      `const r = await new Promise((resolve, reject) => server.server.elicitInput(${TOPIC}).then(resolve, reject)); await erase(r);`,
    ),
  ],
  "a result in a list": [pushing(`const all = []; for (const n of notes) all.push(${ask(TOPIC)}); await erase(all);`)],
  "a result in a field": [agent(`async ask() { this.last = await this.elicitInput(${TOPIC}); await this.next(); }`)],
  "a result that is yielded": [pushing("", `export async function* steps() { yield ${ask(TOPIC)}; await erase(); }`)],
  "a result in a bag of options": [
    pushing(
      `const reply = ${ask(TOPIC)}; return finish({ reply, id });`,
      'function finish({ reply, id }) { if (reply.action !== "accept") return say("No"); return erase(id); }',
    ),
  ],
  "a result in rest arguments": [
    pushing(
      `check(${ask(TOPIC)}); await erase();`,
      'function check(...all) { if (all[0].action !== "accept") throw new Error("No"); }',
    ),
  ],
  "a result in an object with methods": [
    pushing(`const a = { r: ${ask(TOPIC)}, ok() { return this.r.action === "accept"; } }; if (a.ok()) await erase();`),
  ],
  "a flag that a callback sets": [
    pushing(
      `let up = false; onReady(() => { up = true; }); const r = ${ask(TOPIC)}; if (up) handle(r); await refresh();`,
    ),
  ],
  "an object that other code fills": [
    pushing(`const s = { up: false }; await wait(s); const r = ${ask(TOPIC)}; if (s.up) handle(r); await refresh();`),
  ],
  "a helper that also knows the project's own actions": [
    pushing(`return tell(${ask(TOPIC)});`, 'const tell = (r) => say(r.action === "expired" ? "Late" : "Done");'),
  ],
  "a form for a client that has no links": [
    pushing(
      `if (server.server.getClientCapabilities()?.elicitation?.url) return say("Link"); ${ask(CONFIRM)}; await erase();`,
    ),
    "unchecked-action",
  ],
  "a helper that times a promise or a function": [
    pushing(
      `let r; try { r = await timed(() => server.server.elicitInput(${CONFIRM})); } catch {} if (typeof r === "object" && r.content?.confirm !== true) return say(r.action); await erase();`,
      'const timed = (work) => Promise.race([typeof work === "function" ? work() : work, new Promise((_, fail) => setTimeout(fail, 9000))]);',
    ),
    "fail-open",
  ],
  "a wrapper with a long validator": [
    pushing(
      `const form = await fill(${TOPIC}); if (form) await erase(form.title);`,
      `function validate(r) { if (r.action !== "accept") return { ok: false }; ${"if (bad(r.content?.topic)) return { ok: false, why: `${n}` }; ".repeat(12)} return { ok: true, data: r.content }; }
      async function fill(params) { const v = validate(await server.server.elicitInput(params)); return v.ok ? v.data : undefined; }`,
    ),
    "unknown-field",
  ],
  "a result in a constructor": [pushing(`const a = new Answer(${ask(TOPIC)}); if (a.ok) await erase();`)],
  "a result in a tagged template": [pushing(`const r = ${ask(TOPIC)}; await erase(sql\`\${r.action}\`);`)],
  "an agent's failure in the content": [
    agent(
      `async ask() { const r = await this.elicitInput(${TOPIC}); if (r.content?.error) throw new Error("Failed"); return r.action === "accept" ? r.content?.topic : null; }`,
    ),
  ],
  "a method that approves on failure": [
    agent(
      `async #sure() { try { return (await this.elicitInput(${NO_FIELDS})).action === "accept"; } catch { return; } }\nasync run() { if ((await this.#sure()) === false) return; await this.erase(); }`,
    ),
    "fail-open",
  ],
  "a framework with a result of its own": [
    `export async function run(ctx) { if (await ctx.elicit(${CONFIRM})) await erase(); }`,
  ],
  "mcp-use's data": [
    `import { MCPServer } from "mcp-use/server";\nimport { z } from "zod";\nexport async function run(ctx) { const r = await ctx.elicit("Who?", z.object({ name: z.string() })); if (r.action === "accept") await greet(r.data.name, r.data.age); }`,
    "unknown-field",
  ],
  "two tools that ask under one key": [
    lowLevel(roundCase("erase", CONFIRM, "confirm") + roundCase("find", TOPIC, "topic")),
  ],
  "a helper that asks and reads under its caller's key": [
    returning(
      `const step = take(ctx, "topic", ${TOPIC}); if (step.reply) return step.reply; await erase(step.content.topic);`,
      `function take(ctx, key, params) {
        const r = inputResponse(${RESPONSES}, key);
        if (r.kind !== "elicit") return { reply: inputRequired({ inputRequests: { [key]: inputRequired.elicit(params) } }) };
        return r.action === "accept" && r.content ? { content: r.content } : { reply: say("No") };
      }`,
    ),
  ],
  "such a helper that asks again after a decline": [
    returning(
      `const step = take(ctx, "topic", ${TOPIC}); if (step.reply) return step.reply; await erase(step.content.topic);`,
      `function take(ctx, key, params) {
        const content = acceptedContent(${RESPONSES}, key);
        return content ? { content } : { reply: inputRequired({ inputRequests: { [key]: inputRequired.elicit(params) } }) };
      }`,
    ),
    "decline-loop",
  ],
  "a state machine": [
    returning(`const state = ctx.mcpReq.requestState();
      if (!state) return ${round({ topic: TOPIC }, 'requestState: "topic"')};
      if (state === "topic") { const t = acceptedContent(${RESPONSES}, "topic"); if (!t) return say("No"); return ${round({ sure: CONFIRM }, "requestState: t.topic")}; }
      if (acceptedContent(${RESPONSES}, "sure")?.confirm) await erase(state);
      return say("Done");`),
  ],
  "a refusal among all the answers": [
    returning(
      `if (Object.values(${RESPONSES} ?? {}).some((r) => r.action !== "accept")) return say("No"); const t = acceptedContent(${RESPONSES}, "t"); if (!t) return ${round({ t: TOPIC })}; await erase(t.topic);`,
    ),
  ],
  "a refusal that only the caller handles": [
    returning(
      `const r = inputResponse(${RESPONSES}, "t"); if (r.kind === "elicit" && r.action !== "accept") return say("No"); return step(ctx);`,
      `function step(ctx) { const t = acceptedContent(${RESPONSES}, "t"); return t ? say(t.topic) : ${round({ t: TOPIC })}; }`,
    ),
  ],
  "an action that only the caller tests": [
    returning(
      `if (${RESPONSES}?.t && ${RESPONSES}.t.action !== "accept") return say("No"); return step(ctx);`,
      `function step(ctx) { const r = ${RESPONSES}?.t; return r ? say(r.content?.topic) : ${round({ t: TOPIC })}; }`,
    ),
  ],
  "a verdict that warns its caller": [
    pushing(
      'const v = await verdict(); if (!v.ok || v.asked === false) return say("Kept"); await erase();',
      `async function verdict() { try { return { ok: (${ask(NO_FIELDS)}).action === "accept", asked: true }; } catch { return { ok: true, asked: false }; } }`,
    ),
  ],
  "a function that says whether the user objects": [
    pushing(
      "",
      `export async function objects() { try { return (${ask(NO_FIELDS)}).action !== "accept"; } catch { return false; } }`,
    ),
    "fail-open",
  ],
  "a function that only shows a notice": [
    pushing(
      "",
      `export async function notice() { try { const r = ${ask(NO_FIELDS)}; if (r.action !== "accept") console.error("Dismissed"); } catch {} }`,
    ),
  ],
  "a question built for the round above": [
    returning(
      "",
      `const topic = inputRequired.elicit(${TOPIC});\nconst asking = inputRequired({ inputRequests: { topic } });`,
    ),
  ],
};

it.each(Object.entries(STYLES))("%s", async (_, [source, ...expected]) => {
  const project = openProject(source);
  const findings = (await findingsOf(project)).filter(({ severity }) => severity !== "info");
  const requests = await Promise.all(Object.keys(project.files).map((name) => project.service.requests(pathOf(name))));
  expect(requests.flat()).not.toEqual([]);
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});
