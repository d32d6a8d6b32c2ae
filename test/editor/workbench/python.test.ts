import { expect, test } from "vitest";
import { useWorkbench } from "../../support/editor/workbench";

const stay = (format) => `from mcp.server.fastmcp import Context
from pydantic import BaseModel, Field


class Stay(BaseModel):
    arrival: str = Field(description="First day", json_schema_extra={"format": "${format}"})


async def book(ctx: Context) -> str:
    result = await ctx.elicit("When do you arrive?", Stay)
    return result.data.arrival if result.action == "accept" else "Not booked."
`;

const workbench = useWorkbench({ "stay.py": stay("datte") });
const errors = () => workbench.squiggles("error").count();

test("a Python model is underlined, mended and previewed", async () => {
  await workbench.goTo("stay.py", "datte");
  await expect.poll(errors).toBe(1);
  await workbench.quickFix('"date"');
  await expect.poll(errors).toBe(0);
  expect(await workbench.save("stay.py")).toBe(stay("date"));
  await workbench.run("MCP Elicit: Open Form Preview");
  await expect.poll(() => workbench.webview.getByLabel("Arrival", { exact: true }).getAttribute("type")).toBe("date");
});
