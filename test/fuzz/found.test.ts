import { expect, test } from "vitest";
import { checkFindings, checkFix, refusalOf } from "../support/checks";
import { agent, configuring, handling, withHandlers } from "../support/clients";
import { findingsOf, openProject } from "../support/project";
import { checkInput } from "./invariants";

const form = (properties) => `{ type: "object", properties: { ${properties} } }`;
const params = (properties = 'topic: { type: "string", description: "Its subject" }') =>
  `{ message: "Delete every draft?", requestedSchema: ${form(properties)} }`;
const tool = (body) => ({
  "server.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
const server = new McpServer({ name: "notes", version: "1" });
const ask = () => server.server.elicitInput(${params()});
server.registerTool("erase", {}, async () => {
  ${body}
});`,
});
const asking = (properties) => ({
  "server.ts": `export const ask = (server) => server.elicitInput(${params(properties)});`,
});
const starting = (table, rest) => ({ "client.ts": agent(`async onStart() { ${configuring(table)} }`, rest) });
const link = (page) => `{ mode: "url", message: "Sign in.", url: "https://notes.example/${page}" }`;
const THROW = 'throw new Error("Not yet");';

/** Reduced from the failures of long runs, each with the rule that it must still bring out. */
const FOUND = [
  [
    "members of an object, in a fence that is never closed",
    "missing-description",
    {
      "guide.md":
        '```json\n"method": "elicitation/create",\n"params": {\n  "message": "Which?",\n  "requestedSchema": { "type": "object", "properties": { "a": { "type": "string" } } }\n}\n\nThe end.\n',
    },
  ],
  [
    "a request with no params",
    "request-shape",
    { "server.ts": 'export const ask = (peer) => peer.request({ method: "elicitation/create" }, Schema);' },
  ],
  ["a result that is the whole test of an if", "unchecked-action", tool("if (await ask()) await erase();")],
  [
    "a test of the action that does not guard the read",
    "unchecked-action",
    tool(
      'const r = await ask();\n  if (r.action === "accept" && r.content !== undefined) count++;\n  await erase(r.content.topic);',
    ),
  ],
  [
    "work between a catch and the return that follows it",
    "fail-open",
    tool(`try {
    const r = await server.server.elicitInput(${params('confirm: { type: "boolean", description: "For good" }')});
    if (r.action !== "accept" || !other.confirm) return say("Kept");
  } catch (error) { console.warn(error); }
  await erase();
  return say("Erased");`),
  ],
  [
    "a pattern among the options of a Zod constructor",
    "unsupported-keyword",
    {
      "server.ts": `import * as z from "zod";
const requestedSchema = z.toJSONSchema(z.object({ to: z.email({ pattern: /@work$/ }) }), { io: "input" });
export const ask = (server) => server.elicitInput({ message: "Who?", requestedSchema });`,
    },
  ],
  [
    "a field with the name of a capability",
    "answer-ignored",
    tool(`const r = await server.server.elicitInput(${params('elicitInput: { type: "boolean" }')});
  if (r.action !== "accept") return say("Kept");
  await deleteDrafts();`),
  ],
  [
    "content that is read on a refusal, of a form that cannot be seen",
    "unchecked-action",
    tool(`const r = await server.server.elicitInput({ message: "Which?", requestedSchema: load() });
  if (r.action !== "accept" || !r.content) return r.content.topic;`),
  ],
  [
    "a keyword of the type, given to Field as an argument",
    "unsupported-keyword",
    {
      "server.py": `from fastmcp import Context
from pydantic import BaseModel, Field
class Form(BaseModel):
    count: int = Field(const=9, description="How many")
async def ask(ctx: Context):
    return await ctx.elicit("How many?", Form)
`,
    },
  ],
  [
    "a stub on another client than the one that the file makes",
    "stub-handler",
    {
      "client.ts": `import { Client } from "@modelcontextprotocol/client";
import { other } from "./clients";
export const client = new Client({ name: "kiosk", version: "1" });
other.setRequestHandler("elicitation/create", async () => {
  throw new Error("Not yet");
});`,
    },
  ],
  [
    "a test for an accept beside the switch that guards the read",
    "unguarded-content",
    tool(`const r = await ask();
  if (r.action === "accept") count++;
  switch (r.action) { case "decline": case "cancel": return say("Kept"); }
  await erase(r.content.topic);`),
  ],
  [
    "a server that is connected in the constructor",
    "handler-placement",
    {
      "agent.ts": `import { Agent } from "agents";
import { ask } from "./dialogs";
export class Desk extends Agent {
  constructor(context, env) {
    super(context, env);
    this.addMcpServer("crm", "https://crm.example/mcp");
    this.mcp.configureElicitationHandlers({ form: ask });
  }
}`,
    },
  ],
  ["a wrong keyword that hides its twin", "unsupported-keyword", asking('a: { type: "string", items: 1, items: 2 }')],
  [
    "a choice of two requests that lack the same part",
    "request-shape",
    { "server.ts": `export const ask = (server) => server.elicitInput(isNew ? ${link("a")} : ${link("b")});` },
  ],
  ["a choice of two fields with no type", "field-type", asking("a: isLong ? { minLength: 9 } : { minLength: 1 }")],
  ["a stub that a computed key repeats", "stub-handler", starting(`{ url() { ${THROW} }, ["url"]() { ${THROW} } }`)],
  [
    "a stub that a spread repeats",
    "stub-handler",
    starting(`{ url() { ${THROW} }, ...more }`, `const more = { url() { ${THROW} } };`),
  ],
  [
    "a connection inside the call that configures handlers",
    "handler-placement",
    starting('{ form: handlerFor(await this.addMcpServer("crm", url)) }'),
  ],
];

test.each(FOUND)("%s", async (_, rule, files) => {
  expect((await findingsOf(openProject(files))).map((finding) => finding.rule)).toContain(rule);
  await checkInput({ files });
});

test("each URL request in one error is a finding of its own", async () => {
  const source = `import { UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";
throw new UrlElicitationRequiredError([${link("a")}, ${link("b")}]);`;
  await checkFindings("request-shape", source.replaceAll("mode:", "«mode»:"));
  await checkInput({ files: { "server.ts": source } });
});

test("a stub that repeats a scaffolded method is not used again", async () => {
  const scaffolded = await withHandlers(agent(""));
  await checkFix("stub-handler", /Scaffold/, scaffolded.replace(/}\s*$/, `forwardToUser() { ${THROW} }\n}\n`));
});

test("of two stubs on an SDK's client, the one that counts is replaced", async () => {
  const source = handling(THROW, `client.setRequestHandler("elicitation/create", () => { ${THROW} });`);
  const { text } = await checkFix("stub-handler", /Scaffold/, source);
  expect(text.slice(text.lastIndexOf("setRequestHandler"))).toContain("return askInTerminal(");
});

test("a Zod check on a type that lacks it leaves the field unknown", async () => {
  const source = `import { inputRequired } from "@modelcontextprotocol/server";
import * as z from "zod";
export const ask = () => inputRequired.elicit({ message: "Tell us", requestedSchema: z.object({ f: z.object().int() }) });`;
  await checkFindings("unconvertible-schema", source);
});

test("a Field that the file defines again leaves its field unknown", async () => {
  const source = `from fastmcp import Context
from pydantic import BaseModel, Field

class Form(BaseModel):
    a: str = Field(max_length=3)

async def Field(ctx: Context):
    return "Stopped" if (await ctx.elicit("Tell us", Form)).action != "accept" else "Done"
`;
  await checkFindings("missing-description", { "server.py": source });
});

test.each(['del schema["properties"]', 'schema.pop("properties")'])("no key is added above %s", async (deletion) => {
  const source = `from mcp.server.fastmcp import Context

async def ask(ctx: Context):
    schema = {"type": "object", "properties": {}}
    ${deletion}
    return await ctx.session.elicit("Tell us", schema)
`;
  expect(await refusalOf("request-shape", { "server.py": source })).toMatch(/Later code deletes "properties"/);
  await checkInput({ files: { "server.py": source } });
});
