from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("cafe")


class Order(BaseModel):
    drink: str = Field(description="What to make", min_length=2)
    cups: int = Field(default=1, description="How many", ge=1, le=6)


@mcp.tool()
async def order_coffee(ctx: Context) -> str:
    result = await ctx.elicit("What would you like?", schema=Order)
    if result.action == "accept":
        return f"Coming up: {result.data.cups} x {result.data.drink}."
    if result.action == "decline":
        return "You declined, so nothing was ordered."
    return "The form was closed. Ask again when you are ready."


if __name__ == "__main__":
    mcp.run()
