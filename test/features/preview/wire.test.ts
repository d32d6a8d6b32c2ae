import { expect, test } from "vitest";
import * as v2client from "../../peers/sdk/node_modules/@modelcontextprotocol/client/dist/index.mjs";
import { McpServer } from "../../peers/sdk/node_modules/@modelcontextprotocol/sdk/dist/esm/server/mcp.js";
import { UrlElicitationRequiredError } from "../../peers/sdk/node_modules/@modelcontextprotocol/sdk/dist/esm/types.js";
import * as v2 from "../../peers/sdk/node_modules/@modelcontextprotocol/server/dist/index.mjs";
import { previewOf, requestWith } from "../../support/forms";

const FORM = `{ message: "Which city?", requestedSchema: { type: "object", properties: { city: { type: "string" } } } }`;
const LINK = `message: "Connect", url: "https://example.com/"`;
const INFO = { name: "wire", version: "1.0.0" };
const V1 = `import { UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";`;
const V2 = `import { inputRequired } from "@modelcontextprotocol/server";`;

async function wireOf(input, revision = "auto") {
  const { wire } = (await previewOf(input, { revision })).shown;
  return { ...wire, message: JSON.parse(wire.json) };
}

/** Runs `body` as a real server's tool, and returns the message that carries its question to a real client. */
async function sentBy(Server, body, isModern) {
  const library = { inputRequired: v2.inputRequired, UrlElicitationRequiredError };
  function serve() {
    const server = new Server(INFO);
    const run = new Function("server", ...Object.keys(library), body);
    server.registerTool("ask", {}, () => run(server, ...Object.values(library)));
    return server;
  }
  const [near, far] = v2client.InMemoryTransport.createLinkedPair();
  const fetch = (url, init) => v2.createMcpHandler(serve).fetch(new Request(url, init));
  const transport = isModern
    ? new v2client.StreamableHTTPClientTransport(new URL("http://localhost/"), { fetch })
    : near;
  if (!isModern) await serve().connect(far);
  const capabilities = { elicitation: { form: {}, url: {} } };
  const client = new v2client.Client(INFO, { capabilities, ...(isModern && { versionNegotiation: { mode: "auto" } }) });
  await client.connect(transport);
  const message = await new Promise((resolve) => {
    transport.onmessage = resolve;
    client.callTool({ name: "ask", arguments: {} }).catch(() => {});
  });
  await client.close();
  return message;
}

const pushed = (params) => `return server.server.elicitInput(${params});`;
const returned = (call) => `return inputRequired({ inputRequests: { place: inputRequired.${call} } });`;
const thrown = `throw new UrlElicitationRequiredError([{ mode: "url", elicitationId: "e1", ${LINK} }]);`;

test.each([
  ["a pushed form", V1, pushed(FORM), "auto", "2025-11-25"],
  ["a pushed link", V1, pushed(`{ mode: "url", elicitationId: "e1", ${LINK} }`), "auto", "2025-11-25"],
  ["a thrown link", V1, thrown, "auto", "2025-11-25"],
  ["a returned form", V2, returned(`elicit(${FORM})`), "auto", "2026-07-28"],
  ["a returned link", V2, returned(`elicitUrl({ ${LINK} })`), "auto", "2026-07-28"],
  ["a returned form, for an older client", V2, returned(`elicit(${FORM})`), "2025-11-25", "2025-11-25"],
])("%s is shown as the real SDK sends it", async (_, header, body, chosen, revision) => {
  const wire = await wireOf(`${header}\nfunction ask(server) { ${body} }`, chosen);
  const sent = await sentBy(header === V1 ? McpServer : v2.McpServer, body, revision === "2026-07-28");
  expect(wire).toMatchObject({ revision, notes: [] });
  const question = ({ params, result, error }) => {
    const { _meta, ...asked } = params ?? result?.inputRequests ?? error.data;
    return { asked, code: error?.code, resultType: result?.resultType };
  };
  expect(question(wire.message)).toEqual(question(sent));
  expect(wire.message.method).toBe(sent.method);
});

test("unknown parts are written as their expressions", async () => {
  const { message } = await wireOf(`server.elicitInput({ message: \`Hello \${name}\`, requestedSchema: lookUp() });`);
  expect(message.params).toMatchObject({ message: "Hello {name}", requestedSchema: "{lookUp()}" });
});

test("a revision that cannot carry the request says why", async () => {
  const link = requestWith({ mode: "url", elicitationId: "1", message: "Connect", url: "https://example.com/" });
  expect((await wireOf(link, "2025-06-18")).notes[0].text).toMatch(/URL mode/);
  const onV1 = `${V1}\nserver.server.elicitInput(${FORM});`;
  expect((await wireOf(onV1, "2026-07-28")).notes[0].text).toMatch(/SDK v1 cannot connect on 2026-07-28/);
});
