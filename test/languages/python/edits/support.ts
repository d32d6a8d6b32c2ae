import { expect } from "vitest";
import { edited } from "../../../features/builder/support";
import { checkFix } from "../../../support/checks";
import { syntaxErrorsIn } from "../../../support/syntax";
import { indented } from "../support";

const HEADS = {
  "mcp 1": "from mcp.server.fastmcp import Context, FastMCP",
  "mcp 2": "from mcp.server.mcpserver import Context, MCPServer as FastMCP",
  FastMCP: "from fastmcp import Context, FastMCP",
};

/** A server whose one tool has this body, below these declarations. */
export const server = (body, declarations = "", library = "FastMCP") => ({
  "server.py": `${HEADS[library]}
from pydantic import BaseModel, Field

mcp = FastMCP("test")
${declarations}

@mcp.tool()
async def act(ctx: Context, name: str) -> str:
${indented(body)}
`,
});

export const asking = (type) => `result = await ctx.elicit("Tell us more.", ${type})
if result.action != "accept":
    return "Stopped."
return str(result.data)`;

/** A server that asks with a Pydantic model that has these fields. */
export const model = (fields, library?, declarations = "") =>
  server(asking("Form"), `${declarations}\nclass Form(BaseModel):\n${indented(fields)}\n`, library);

/** A server that sends a dict with these fields. */
export const dict = (fields, rest = "") =>
  server(
    `result = await ctx.session.elicit_form("Tell us more.", SCHEMA)
if result.action != "accept":
    return "Stopped."
return str(result.content)`,
    `SCHEMA = {
    "type": "object",
    "properties": {
        # Stays with the fields.
        ${fields}
    },${rest && `\n    ${rest}`}
}`,
    "mcp 1",
  );

export const fixed = async (rule, title, files, settings?) => (await checkFix(rule, title, files, settings)).text;

/** The first file's text after an edit in the panel that must succeed. */
export async function built(files, edit) {
  const { refused, text } = await edited(files, edit);
  expect(refused).toBeUndefined();
  expect(await syntaxErrorsIn("server.py", text), text).toEqual([]);
  return text;
}

/** The body of `class Form`, less one level of indentation. */
export const fieldsIn = (text) =>
  /class Form.*\n((?: {4}.*\n|\n(?= ))+)/.exec(text)[1].replace(/^ {4}/gm, "").trimEnd();
