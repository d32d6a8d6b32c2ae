import { expect, test } from "vitest";
import { faultsIn } from "./support";

const asking = (field, module = "some_framework", keyword = "schema") => ({
  "server.py": `from dataclasses import dataclass
from ${module} import Context

@dataclass
class Trip:
    ${field}

async def plan(ctx: Context):
    return await ctx.elicit(message="Where to?", ${keyword}=Trip)
`,
});

test.each([
  ["city: str", []],
  ["city: str | None = None", []],
  ["stops: list[str]", [expect.stringMatching(/^field-type/)]],
  ["stops: dict", ["unconvertible-schema: dict"]],
])(
  "a framework that is not known may take a dataclass, and convert it as any library does: %s",
  async (field, faults) => {
    expect(await faultsIn(asking(field))).toEqual(faults);
  },
);

test("FastMCP itself raises on a list of free text", async () => {
  expect(await faultsIn(asking("stops: list[str]", "fastmcp", "response_type"))).toEqual([
    "unconvertible-schema: list[str]",
  ]);
});
