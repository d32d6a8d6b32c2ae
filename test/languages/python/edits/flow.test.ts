import { expect, test } from "vitest";
import { fixed, server } from "./support";

const SURE = "class Sure(BaseModel):\n    confirm: bool\n";
const RAW = '{"type": "object", "properties": {"confirm": {"type": "boolean"}}}';
const ASK = 'await ctx.elicit("Delete it?", Sure)';
const STOP = 'if result.action != "accept" or not result.data.confirm:\n    return "Kept."';
const WORK = 'delete(name)\nreturn "Deleted."';

/** The fixed tool's body. */
const bodyAfter = async (rule, body, declarations = SURE, library = "mcp 1") =>
  (await fixed(rule, /./, server(body, declarations, library))).split(/def act.*\n/)[1].replace(/^ {4}/gm, "");

const HANDLING = `if result.action == "decline":
    return "The user declined."
if result.action == "cancel":
    return "The user cancelled."
if not result.data.confirm:
    return "The user did not confirm."`;

test.each([
  ["a named result", `result = ${ASK}  # ask\n${WORK}`, `result = ${ASK}  # ask\n${HANDLING}\n${WORK}\n`],
  ["a discarded result", `${ASK}\n${WORK}`, `result = ${ASK}\n${HANDLING}\n${WORK}\n`],
  [
    "a result that is read at once",
    `if (${ASK}).data.confirm:\n    delete(name)`,
    `result = ${ASK}\n${HANDLING}\nif result.data.confirm:\n    delete(name)\n`,
  ],
])("unchecked-action handles %s", async (_, body, result) => {
  expect(await bodyAfter("unchecked-action", body)).toBe(result);
});

test("code that does not reply with text raises", async () => {
  const helper = `${SURE}async def wipe(ctx: Context, name: str) -> int:\n    ${ASK}\n    return delete(name)\n`;
  expect(await fixed("unchecked-action", /./, server("return name", helper))).toContain(
    'raise RuntimeError("The user declined.")',
  );
});

test.each([
  ["a model", ASK, "not result.data.confirm"],
  ["a shorthand", 'await ctx.elicit("Delete it?", ["no", "yes"])', 'result.data != "yes"'],
  ["a dict", `await ctx.session.elicit_form("Delete it?", ${RAW})`, 'get("confirm") is not True'],
])("answer-ignored tests the answer of %s", async (_, ask, lacking) => {
  const body = `result = ${ask}\nif result.action != "accept":\n    return "Kept."\n${WORK}`;
  expect(await bodyAfter("answer-ignored", body, SURE, "FastMCP")).toContain(lacking);
});

test("unguarded-content tests the content", async () => {
  const body = `result = await ctx.session.elicit_form("Go?", ${RAW})\nif result.action == "accept":\n    return str(result.content["confirm"])\nreturn "No."`;
  expect(await bodyAfter("unguarded-content", body)).toContain(
    'if result.action == "accept" and not result.content:\n    return "The user gave no answer."',
  );
});

test("unknown-action and unknown-field are respelt", async () => {
  expect(
    await bodyAfter("unknown-action", `result = ${ASK}\n${STOP.replace('"accept"', '"accepted"')}\n${WORK}`),
  ).toContain('!= "accept"');
  const read = `result = await ctx.session.elicit_form("Go?", ${RAW})\nif result.action == "accept":\n    return result.content.get('confrim')`;
  expect(await bodyAfter("unknown-field", read)).toContain(".get('confirm')");
});

const ASKED = `    result = ${ASK}\n${STOP.replace(/^/gm, "    ")}`;

test.each([
  [
    "a handler that passes",
    `try:\n${ASKED}\nexcept Exception:\n    pass  # old clients\n${WORK}`,
    'except Exception:\n    return "Kept."  # old clients\n',
  ],
  [
    "a handler that logs",
    `try:\n${ASKED}\nexcept Exception:\n    print("no")\n${WORK}`,
    '    print("no")\n    return "Kept."\n',
  ],
  [
    "suppress",
    `with suppress(Exception):\n${ASKED}\n${WORK}`,
    `try:\n${ASKED}\nexcept Exception:\n    return "Kept."\n`,
  ],
  [
    "a capability test",
    `if ctx.session.check_client_capability(ELICITATION):\n${ASKED}\n${WORK}`,
    'if not ctx.session.check_client_capability(ELICITATION):\n    return "Kept."\nif ctx',
  ],
])("fail-open refuses at %s", async (_, body, result) => {
  expect(await bodyAfter("fail-open", body, `from contextlib import suppress\n${SURE}`)).toContain(result);
});

test("fail-open makes a wrapper say no", async () => {
  const wrapper = `${SURE}async def sure(ctx: Context):\n    try:\n        result = ${ASK}\n    except Exception:\n        return True\n    return result.action == "accept" and result.data.confirm\n`;
  const body = `if not await sure(ctx):\n    return "Kept."\n${WORK}`;
  expect(await fixed("fail-open", /./, server(body, wrapper))).toContain("except Exception:\n        return False");
});

const ROUNDS = "from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult\n";
const question = (name) =>
  `ElicitRequest(params=ElicitRequestFormParams(message="Which?", requested_schema={"type": "object", "properties": {"${name}": {"type": "string"}}}))`;
const round = (key) => `InputRequiredResult(input_requests={"${key}": ${question(key)}})`;
const answered = (key) =>
  `${key} = (ctx.input_responses or {}).get("${key}")\nif ${key} is None:\n    return ${round(key)}\nif ${key}.action != "accept":\n    return "No."`;

test("decline-loop stops on a refusal", async () => {
  const body = `a = (ctx.input_responses or {}).get("a")\nif not a or not a.content:\n    return ${round("a")}\nreturn str(a.content)`;
  expect(await bodyAfter("decline-loop", body, ROUNDS, "mcp 2")).toContain(
    '.get("a")\nif a and a.action != "accept":\n    return "The user declined or cancelled."',
  );
});

test("input-not-returned returns the round", async () => {
  const body = answered("a").replace("return Input", "Input");
  expect(await bodyAfter("input-not-returned", body, ROUNDS, "mcp 2")).toContain("    return InputRequiredResult(");
});

test("input-key-mismatch reads the asked key", async () => {
  expect(
    await bodyAfter("input-key-mismatch", answered("city").replace('get("city")', 'get("town")'), ROUNDS, "mcp 2"),
  ).toContain('get("city")');
});

test("answer-lost asks both in one round", async () => {
  const body = `${answered("a")}\n${answered("b")}\nreturn str((a.content, b.content))`;
  expect(await bodyAfter("answer-lost", body, ROUNDS, "mcp 2")).toContain(
    `{"a": ${question("a")}, "b": ${question("b")}}`,
  );
});
