import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { agent, allows, BOTH_MODES, configuring, INFO, V1, V2 } from "../../support/clients";
import { reports } from "../../support/handlers";

const RULE = "capability-mismatch";
const HANDLE = 'client.setRequestHandler("elicitation/create", ask);';
const MARKED = HANDLE.replace("setRequestHandler", "«setRequestHandler»");
const made = (options, rest) => `${V2}const client = new Client(${INFO}${options && `, ${options}`});\n${rest}\n`;
const DECLARED = "{ capabilities: { «elicitation»: {} } }";
const declaring = (capability) =>
  `async onRequest() { await this.addMcpServer("crm", url, { client: { capabilities: { ${capability} } } }); }`;

reports(RULE, {
  "a handler on a client with no options": made("", MARKED),
  "a handler beside other capabilities": made("{ capabilities: { roots: {} } }", MARKED),
  "SDK v1": `${V1}const client = new Client(${INFO}, {});\nclient.«setRequestHandler»(ElicitRequestSchema, ask);`,
  "a client from a factory": `${V2}const make = (options) => new Client(${INFO}, options);\nconst client = make({});\n${MARKED}`,
  "a client in a field": `${V2}export class App { client = new Client(${INFO}); start() { this.${MARKED} } }`,
  "a capability with no handler": made(DECLARED, "await client.connect(transport);"),
  "a capability with only another handler": made(DECLARED, 'client.setRequestHandler("roots/list", list);'),
  "a private field with no handler": `${V2}export class App { #client = new Client(${INFO}, ${DECLARED}); start() { this.#client.connect(t); } }`,
  "a key that is no mode": agent(`onStart() { ${configuring("{ form: ask, «link»: ask }")} }`),
  "a declared mode that an agent lacks": agent(
    `onStart() { ${configuring()} }\n${declaring("elicitation: { form: {}, «url»: {} }")}`,
  ),
  "a capability on an agent with no handlers": agent(declaring("«elicitation»: {}")),
});

allows(RULE, {
  both: made(BOTH_MODES, HANDLE),
  neither: made("", "// No elicitation here."),
  "options that are not known": made("settings.client", HANDLE),
  "capabilities with a spread": made("{ capabilities: { ...more } }", HANDLE),
  "a capability under a condition": made("{ capabilities: on ? { elicitation: {} } : {} }", `if (on) ${HANDLE}`),
  "a capability that is filled in": `${V2}const capabilities = {};\nif (on) capabilities.elicitation = {};\nconst client = new Client(${INFO}, { capabilities });\n${HANDLE}`,
  "a capability that is registered later": made("", `client.registerCapabilities({ elicitation: {} });\n${HANDLE}`),
  "a client that other code prepares": made("", `prepare(client);\n${HANDLE}`),
  "a client that is a parameter": `${V2}export function install(client: Client) { ${HANDLE} }`,
  "a client that is handed on": made(BOTH_MODES, "install(client);"),
  "a client that is exported": made(BOTH_MODES, "export { client };"),
  "a client that is returned": `${V2}export function make() { const client = new Client(${INFO}, ${BOTH_MODES}); return client; }`,
  "a client in a public field": `${V2}export class App { client = new Client(${INFO}, ${BOTH_MODES}); }`,
  "handlers set in a loop": made(
    BOTH_MODES,
    "for (const [method, one] of table) client.setRequestHandler(method, one);",
  ),
  "a fallback handler": made(BOTH_MODES, "client.fallbackRequestHandler = ask;"),
  "round trips answered by hand": made(BOTH_MODES, "await client.callTool(call, { allowInputRequired: true });"),
  "another package's Client": `import { Client } from "pg";\nconst client = new Client(${INFO});\n${HANDLE}`,
  "a test of what a server sees": { "seen.test.ts": made(BOTH_MODES, "await client.connect(transport);") },
  "an agent's table that is not known": agent(
    `onStart() { ${configuring("handlers")} }\n${declaring("elicitation: { url: {} }")}`,
  ),
  "an agent whose base may have handlers": agent(
    declaring("elicitation: {}"),
    'import { Base } from "./base";',
    "Base",
  ),
});

it.each([
  ["", "{ capabilities: { elicitation: { form: {} } } }"],
  ["{ strict: true }", "{ strict: true, capabilities: { elicitation: { form: {} } } }"],
  ["{ capabilities: { roots: {} } }", "{ capabilities: { roots: {}, elicitation: { form: {} } } }"],
])("declares the capability in the options %s", async (before, after) => {
  expect((await checkFix(RULE, /Declare/, made(before, HANDLE))).text).toBe(made(after, HANDLE));
});

it("adds a handler for the declared modes, or removes the capability", async () => {
  const source = made(DECLARED, "await client.connect(transport);");
  const { text } = await checkFix(RULE, /Add a handler/, source);
  expect(text).toMatch(/elicitation: \{\} .*setRequestHandler.*client\.connect.*function fillInForm/s);
  expect(text).not.toContain("confirmLink");
  expect((await checkFix(RULE, /Remove/, source)).text).toContain("{ capabilities: {} }");
});

it("adds the handler that an agent lacks", async () => {
  const source = agent(`onStart() { ${configuring()} }\n${declaring("elicitation: { form: {}, url: {} }")}`);
  expect((await checkFix(RULE, /Add a handler/, source)).text).toMatch(/form: ask, url: .*forwardToUser/s);
});

it.each([
  ["forms", "form"],
  ["onUrl", "url"],
])("renames %s to %s", async (wrong, right) => {
  const { text } = await checkFix(RULE, /Rename/, agent(`onStart() { ${configuring(`{ ${wrong}: ask }`)} }`));
  expect(text).toContain(`{ ${right}: ask }`);
});
