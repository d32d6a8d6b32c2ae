import { expect, it } from "vitest";
import { checkFindings, checkFix } from "../../support/checks";
import { allows, ask, pushing, returning, TOPIC } from "../../support/handlers";

const RULE = "unroutable-request";
const HTTP = 'import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";\n';
const http = (options) => `${HTTP}await server.connect(new StreamableHTTPServerTransport(${options}));\n`;
const SESSIONS = http("{ sessionIdGenerator: () => crypto.randomUUID() }");
const STDIO = "await server.connect(new StdioServerTransport());\n";
const served = (transport, options = "", parameters = "") =>
  pushing(`return say((${ask(TOPIC, options)}).action);`, transport, parameters);
const marked = (source) => source.replace("elicitInput", "«elicitInput»");

it.each([
  http("{ sessionIdGenerator: undefined }"),
  http(""),
  'import { createMcpHandler } from "agents/mcp";\ncreateMcpHandler(server);',
])("warns on a stateless transport (%#)", async (transport) => {
  expect(await checkFindings(RULE, marked(served(transport)))).toMatchObject([{ severity: "warning" }]);
});

it("advises on sessions with no request id", async () => {
  expect(await checkFindings(RULE, marked(served(SESSIONS)))).toMatchObject([{ severity: "info" }]);
});

allows(RULE, {
  stdio: served(STDIO),
  "an unknown transport": served(""),
  "a choice of transports": served(STDIO + http("{ sessionIdGenerator: undefined }")),
  "sessions that are an option": served(http("{ sessionIdGenerator: options.generator }")),
  "another library's handler": served('import { createMcpHandler } from "mcp-handler";\ncreateMcpHandler(server);'),
  "a request id": served(SESSIONS, "{ relatedRequestId: extra.requestId }", "extra"),
  "unknown options": served(SESSIONS, "options"),
  "a call that is tied to its request already": pushing(
    `return say((await extra.sendRequest({ method: "elicitation/create", params: ${TOPIC} }, Schema)).action);`,
    SESSIONS,
    "extra",
  ),
});

it.each([
  [served(SESSIONS), /async \(extra\) =>.*, { relatedRequestId: extra.requestId }\)/s],
  [served(SESSIONS, "{ timeout: 9000 }", "call"), /{ timeout: 9000, relatedRequestId: call.requestId }/],
  [served(SESSIONS).replace('"erase", {}', '"erase", { inputSchema }'), /async \(_args, extra\) =>/],
  [
    returning(`return say((await ctx.mcpReq.elicitInput(${TOPIC})).action);`, SESSIONS),
    /relatedRequestId: ctx.mcpReq.id/,
  ],
])("passes the request id (%#)", async (source, expected) => {
  expect((await checkFix(RULE, /request id/, source)).text).toMatch(expected);
});

it("warns where JSON replies drop a request that is tied to its call, and never advises tying one", async () => {
  const json = http("{ sessionIdGenerator: () => crypto.randomUUID(), enableJsonResponse: true }");
  const tied = marked(served(json, "{ relatedRequestId: extra.requestId }", "extra"));
  expect(await checkFindings(RULE, tied)).toMatchObject([{ severity: "warning" }]);
  await checkFindings(RULE, served(json));
});
