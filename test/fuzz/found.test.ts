import { expect, test } from "vitest";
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
    "unguarded-content",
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
  ["a wrong keyword that hides its twin", "unsupported-keyword", asking('a: { type: "string", items: 1, items: 2 }')],
];

test.each(FOUND)("%s", async (_, rule, files) => {
  expect((await findingsOf(openProject(files))).map((finding) => finding.rule)).toContain(rule);
  await checkInput({ files });
});
