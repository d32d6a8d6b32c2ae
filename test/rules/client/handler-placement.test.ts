import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { agent, allows, CONNECT, configuring } from "../../support/clients";
import { reports } from "../../support/handlers";
import { findingsOf, openProject } from "../../support/project";

const RULE = "handler-placement";
const SET = configuring();
const marked = (table) => configuring(table).replace(/configure\w+/, "«$&»");
const starting = (body, members = "") => agent(`async onStart() {\n    ${body}\n  }\n  ${members}`);
const WAIT = `// Setting handlers breaks a connection that is still being restored after a wake.
    await this.mcp.waitForConnections({ timeout: 10_000 });`;
const BASE = 'import { Base } from "./base";';

reports(RULE, {
  "a request handler": agent(`onRequest() { ${marked()} }`),
  "a callable method": agent(`@callable() async add() { ${marked()} ${CONNECT} }`),
  "a method that only an event calls": starting("", `onConnect() { this.#install(); } #install() { ${marked()} }`),
  "an event of a class with an unknown base": agent(`onMessage() { ${marked()} }`, BASE, "Base"),
  "after connecting": starting(`${CONNECT} ${marked()}`),
  "after connecting under a condition": starting(`if (isNew) { ${CONNECT} } ${marked()}`),
  "after a method that connects": starting(`await this.join(); ${marked()}`, `async join() { ${CONNECT} }`),
  "in a method called too late": starting(`${CONNECT} this.install();`, `install() { ${marked()} }`),
  "after connecting to a list": starting(
    `await Promise.all(all.map((one) => this.addMcpServer(one.name, one.url))); ${marked()}`,
  ),
  "after a base class that connects": agent(
    `async onStart() { await super.onStart(); ${marked()} }`,
    `class Base extends Agent { async onStart() { ${CONNECT} } }`,
    "Base",
  ),
  "a second call": starting(`${SET} ${marked("{ url: ask }")}`),
  "a second call under a condition, which drops a mode": starting(`${SET} if (links) ${marked("{ url: ask }")}`),
  "a second call in another method": starting(`${SET} this.links();`, `links() { ${marked("{ url: ask }")} }`),
});

allows(RULE, {
  "the start": starting(`${SET} ${CONNECT}`),
  "a connection made later, written earlier": agent(`async onRequest() { ${CONNECT} } onStart() { ${SET} }`),
  "the constructor": agent(`constructor(ctx, env) { super(ctx, env); ${SET} } async onStart() { ${CONNECT} }`),
  "a field that holds onStart": agent(`onStart = async () => { ${SET} };`),
  "a method that the start and an event share": starting(
    "this.install();",
    `onConnect() { this.install(); } install() { ${SET} }`,
  ),
  "a method called twice": starting("this.install(); this.install();", `install() { ${SET} }`),
  "a method handed on as a callback": starting("retry(this.install.bind(this));", `install() { ${SET} }`),
  "an agent handed to other code": starting("prepare(this);", `install() { ${SET} }`),
  "a hook of an unknown base": agent(`setUp() { ${SET} }`, BASE, "Base"),
  "a method that a subclass calls": `${agent(`install() { ${SET} }`)}class Front extends Desk { onStart() { this.install(); } }`,
  "a function outside the class":
    "export const install = (agent) => agent.mcp.configureElicitationHandlers({ form: ask });",
  "one call or another": starting(`if (links) { ${configuring("{ url: ask }")} } else { ${SET} }`),
  "a call before an early return": starting(`if (links) { ${configuring("{ url: ask }")} return; } ${SET}`),
  "a second call that only adds": starting(`${SET} if (links) ${configuring("{ form: ask, url: ask }")}`),
  "a connection in a callback for later": starting(`this.later(async () => { ${CONNECT} }); ${SET}`),
  "a connection that declares its own modes": starting(
    `await this.addMcpServer("crm", url, { client: { capabilities: { elicitation: { form: {} } } } }); ${SET}`,
  ),
  "clearing the handlers": starting(SET, `onClose() { ${configuring("undefined")} }`),
});

it("moves the call above the connection, with its comment", async () => {
  const { text } = await checkFix(RULE, /Move/, starting(`${CONNECT}\n    // Dialogs.\n    ${SET}`));
  expect(text).toBe(starting(`${WAIT}\n    // Dialogs.\n    ${SET}\n\n    ${CONNECT}`));
});

it("writes onStart where there is none", async () => {
  const { text } = await checkFix(RULE, /Move/, agent(`onRequest() {\n    ${SET}\n    return reply();\n  }`));
  expect(text).toBe(
    agent(`override async onStart() {\n    ${WAIT}\n    ${SET}\n  }\n\n  onRequest() {\n    return reply();\n  }`),
  );
});

it("merges a second call into the first, and keeps its comments", async () => {
  const { text } = await checkFix(RULE, /Merge/, starting(`${SET}\n    // Links.\n    ${configuring("{ url: ask }")}`));
  expect(text).toBe(starting(`// Links.\n    ${configuring("{ form: ask, url: ask }")}`));
});

it.each([
  ["a parameter", agent(`onRequest(request) { ${configuring("{ form: () => ask(request) }")} }`), /"request"/],
  ["a later local", starting(`${CONNECT} const form = dialogs(); ${configuring("{ form }")}`), /"form"/],
  ["a condition", agent(`onRequest() { if (on) { ${SET} } }`), /condition/],
])("does not move handlers away from %s", async (_, source, reason) => {
  const project = openProject(source);
  const [{ fixes }] = await findingsOf(project);
  expect(project.service.print(fixes[0].intents).refused).toMatch(reason);
});
