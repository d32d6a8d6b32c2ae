import { expect } from "vitest";
import { checkClean, checkFix } from "../../support/checks";
import { accept, connect } from "../../support/generated";

export const TITLE = /URL-mode/;
export const KEY = '    api_key: str = Field(description="From your account page")\n';
export const REGION = '    region: str = Field(description="Where the notes are")\n';

export const server = (
  module,
  fields,
  asking,
  used,
) => `from ${module} import Context, ${module === MCP_2 ? "MCPServer as FastMCP" : "FastMCP"}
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
export const TYPED = 'ctx.elicit("Connect your account.", Login)';
export const RAW = `ctx.session.elicit_form(
        "Connect your account.",
        {"type": "object", "properties": {"region": {"type": "string"}, "api_key": {"type": "string"}}},
    )`;
export const BOTH = "{result.data.region} {result.data.api_key}";
export const MCP = "mcp.server.fastmcp";
export const MCP_2 = "mcp.server.mcpserver";
export const answer = ({ mode }) => accept(mode === "url" ? undefined : { region: "eu" });

/** Rewrites a server to URL mode, and runs it with a page that has `stored` the secret. */
export async function checkSecretFromPage(serve, source, stored) {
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
}
