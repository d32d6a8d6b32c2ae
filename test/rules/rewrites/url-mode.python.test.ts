import { expect, it } from "vitest";
import { checkClean, checkFix, refusalOf } from "../../support/checks";
import { accept, connect } from "../../support/generated";
import { usePythonServers } from "../../support/python-servers";

const serve = usePythonServers();
const TITLE = /URL-mode/;
const KEY = '    api_key: str = Field(description="From your account page")\n';
const REGION = '    region: str = Field(description="Where the notes are")\n';

const server = (module, fields, asking, used) => `from ${module} import Context, FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("notes")


class Login(BaseModel):
${fields}

@mcp.tool()
async def connect(ctx: Context) -> str:
    # Ask first.
    result = await ${asking}
    if result.action != "accept":
        return result.action
    return f"used ${used}"


mcp.run()
`;
const TYPED = 'ctx.elicit("Connect your account.", Login)';
const RAW = `ctx.session.elicit_form(
        "Connect your account.",
        {"type": "object", "properties": {"region": {"type": "string"}, "api_key": {"type": "string"}}},
    )`;
const BOTH = "{result.data.region} {result.data.api_key}";
const MCP = "mcp.server.fastmcp";
const answer = ({ mode }) => accept(mode === "url" ? undefined : { region: "eu" });

it.each([
  ["mcp", server(MCP, KEY, TYPED, "eu {result.data.api_key}"), 'Login(api_key="k1")'],
  ["mcp, mixed", server(MCP, REGION + KEY, TYPED, BOTH), '{"api_key": "k1"}'],
  ["FastMCP, mixed", server("fastmcp", REGION + KEY, TYPED, BOTH), '{"api_key": "k1"}'],
  [
    "a session",
    server(MCP, REGION, RAW, "{result.content['region']} {result.content['api_key']}"),
    '{"api_key": "k1"}',
  ],
])("a secret comes from the page: %s", async (_, source, stored) => {
  const { text } = await checkFix("sensitive-field", TITLE, { "server.py": source });
  await checkClean({ "server.py": text });
  // The page is left unfinished once, and is done after that.
  const edited = `visits = [None]\n${text.replace("    return None", `    return visits.pop() if visits else ${stored}`)}`;
  const { call } = await connect(serve(edited));
  const unfinished = await call("connect", {}, answer);
  expect(unfinished.text, text).toBe("cancel");
  expect(JSON.stringify(unfinished.asked)).not.toContain("api_key");
  expect((await call("connect", {}, answer)).text).toBe("used eu k1");
  expect((await call("connect", {}, { action: "decline" })).text).toBe("decline");
});

it("a link is opened before the form", async () => {
  const asking = 'ctx.elicit(f"Open https://notes.example/{mcp.name} first.", Login)';
  const { text } = await checkFix("link-in-form", TITLE, {
    "server.py": server(MCP, REGION, asking, "{result.data.region}"),
  });
  expect(await (await connect(serve(text))).call("connect", {}, answer)).toMatchObject({
    text: "used eu",
    asked: [{ url: "https://notes.example/notes" }, { message: "Open the linked page first." }],
  });
});

it("is refused under a revision with no URL mode", async () => {
  const files = { "server.py": server(MCP, KEY, TYPED, "{result.data.api_key}") };
  expect(await refusalOf("sensitive-field", files, { revision: "2025-06-18" })).toMatch(/no URL mode/);
});

it.each([
  ["a TypedDict", "from typing import TypedDict\nclass Login(TypedDict):"],
  ["a slotted dataclass", "from dataclasses import dataclass\n@dataclass(slots=True)\nclass Login:"],
])("a mixed form is refused where it is %s, which takes no further attribute", async (_, header) => {
  const source = server("fastmcp", "    region: str\n    api_key: str\n", TYPED, "{result.data}");
  const files = { "server.py": source.replace("class Login(BaseModel):", header) };
  expect(await refusalOf("sensitive-field", files)).toMatch(/Pydantic model first/);
});
