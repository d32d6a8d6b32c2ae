import { test } from "vitest";
import { checkClean } from "../../support/checks";

test("a framework that is not known may take a dataclass as its schema", () =>
  checkClean({
    "server.py": `from dataclasses import dataclass
from some_framework import Context

@dataclass
class Trip:
    city: str

async def plan(ctx: Context):
    return await ctx.elicit(message="Where to?", schema=Trip)
`,
  }));
