import { expect, it } from "vitest";
import { caretIn, openAtCaret } from "../support/caret";

const SERVER = `from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("hotel")


class Stay(BaseModel):
    city: str = Field(title="City", description="Where you stay")
    breakfast: bool = Field(default=False, description="With breakfast")


@mcp.tool()
async def book(ctx: Context) -> str:
    result = await ctx.elicit(message="Where to?", schema=Stay)
    if result.action != "accept":
        return "No stay."
    return f"Booked in {result.data.city}."
`;

const at = (word) => openAtCaret({ "server.py": caretIn(SERVER, word) });

it("a request has a lens", async () => {
  const { service, path } = at("city");
  expect((await service.lenses(path))[0].title).toBe("Preview: 2 fields");
});

it.each([
  ["city:", "City"],
  ["city}", "City"],
  ["accept", "accept"],
])("%s has a hover", async (word, title) => {
  const { service, caret } = at(word);
  expect((await service.hover(caret)).title).toBe(title);
});

it("a read leads to the model's field", async () => {
  const { service, caret } = at("city}");
  expect(await service.definitions(caret)).toMatchObject([{ start: SERVER.indexOf("city") }]);
});

it.each([
  ["data.city", "data.‸", ["city", "breakfast"]],
  ['"accept"', '"‸"', ["accept", "decline", "cancel"]],
])("%s is completed", async (whole, half, labels) => {
  const { service, caret } = openAtCaret({ "server.py": SERVER.replace(whole, half) });
  expect((await service.completions(caret)).suggestions.map(({ label }) => label)).toEqual(labels);
});

it("a rename changes the model and the read", async () => {
  const { service, caret, edited } = at("city}");
  expect(edited((await service.rename(caret, "town")).edits)["server.py"]).toBe(SERVER.replaceAll("city", "town"));
});
