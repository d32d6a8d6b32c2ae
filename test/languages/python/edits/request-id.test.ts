import { expect, test } from "vitest";
import { checkFindings, refusalOf } from "../../../support/checks";
import { fixed, server } from "./support";

const RULE = "unroutable-request";
const HTTP = 'mcp.run(transport="streamable-http")';
const FORM = '"Where?", {"type": "object", "properties": {"city": {"type": "string"}}}';
const LINK = '"Sign in.", "https://example.com/connect", new_id()';

const serving = (call, run = HTTP) => ({
  "server.py": `${server(`return await ${call}`, "", "mcp 1")["server.py"]}\n${run}\n`,
});

test.each([
  ["elicit_form", FORM],
  ["elicit", FORM],
  ["elicit_url", LINK],
])("the session's %s gains the id of the call", async (method, given) => {
  await checkFindings(RULE, serving(`ctx.session.«${method}»(${given})`));
  expect(await fixed(RULE, /request id/, serving(`ctx.session.${method}(${given})`))).toContain(
    `${given}, related_request_id=ctx.request_id)`,
  );
});

test.each([
  ["the id is given by position", `ctx.session.elicit_form(${FORM}, ctx.request_id)`, HTTP],
  ["it may be among other keywords", `ctx.session.elicit_form(${FORM}, **options())`, HTTP],
  ["the context passes it", `ctx.elicit_url(${LINK})`, HTTP],
  ["stdio is served too", `ctx.session.elicit_form(${FORM})`, `${HTTP} if web() else mcp.run()`],
  ["replies are JSON", `ctx.session.elicit_form(${FORM})`, "app = mcp.streamable_http_app(json_response=True)"],
])("nothing is said where %s", (_, call, run) => checkFindings(RULE, serving(call, run)));

test("the fix is refused where the context is out of sight", async () => {
  expect(await refusalOf(RULE, serving(`current_session().elicit_form(${FORM})`))).toMatch(/not in sight/);
});
