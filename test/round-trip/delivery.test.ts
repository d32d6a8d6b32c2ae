import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished, vi } from "vitest";
import { checkFindings, checkFix } from "../support/checks";
import { accept, connect, inProcess, useCodeFolder } from "../support/generated";
import { ask, pushing, RESPONSES, returning, round, TOPIC } from "../support/handlers";
import { SDK_PEER } from "../support/sdks.mjs";

const { StreamableHTTPClientTransport } = createRequire(join(SDK_PEER, "package.json"))("@modelcontextprotocol/client");
const folder = useCodeFolder();
const load = (path) => import(pathToFileURL(path).href);
const CATS = accept({ topic: "cats" });
const HANDLING =
  'if (r.action !== "accept") return say("Kept");\nawait erase(r.content?.topic);\nreturn say("Erased");';

it("wrong-direction: the server does not know the method", async () => {
  const source = `import type { Client } from "@modelcontextprotocol/client";
export const greet = (client: Client) => client.«request»({ method: "elicitation/create", params: ${TOPIC} });`;
  await checkFindings("wrong-direction", source);
  const { greet } = await load(folder.add("greet.ts", source.replace(/[«»]/g, "")));
  const { client } = await connect(
    inProcess(folder.add("greeted.ts", pushing('await erase();\nreturn say("Hello");'))),
  );
  await expect(greet(client)).rejects.toMatchObject({ code: -32601 });
});

it("legacy-push: a 2026-07-28 client is never asked, and is by a round trip", async () => {
  const pushed = returning(`const r = await ctx.mcpReq.elicitInput(${TOPIC});\n${HANDLING}`)
    .replace("acceptedContent, ", "")
    .replace("inputRequired, ", "");
  const returned = returning(
    `const r = inputResponse(${RESPONSES}, "t");\nif (r.kind !== "elicit") return ${round({ t: TOPIC })};\n${HANDLING}`,
  ).replace("acceptedContent, ", "");
  await checkFindings("legacy-push", pushed.replace("elicitInput", "«elicitInput»"));
  await checkFindings("legacy-push", returned);
  const call = async (name, source) =>
    (await connect(inProcess(folder.add(name, source)), { era: "modern" })).call("erase", {}, CATS);
  expect(await call("pushed.ts", pushed)).toMatchObject({ isError: true, asked: [] });
  expect(await call("returned.ts", returned)).toMatchObject({ text: "Erased" });
});

it("unroutable-request: with no GET stream, only a request that names its call arrives", async () => {
  const source = pushing(
    `const r = ${ask(TOPIC, "{ timeout: limit.ms }")};\n${HANDLING}`,
    `import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
export const limit = { ms: 0 };
export const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => "1" });`,
  );
  async function call(name, text, ms) {
    const { createServer, transport, limit } = await load(folder.add(name, text));
    limit.ms = ms;
    await createServer().connect(transport);
    const fetch = (url, init) =>
      init.method === "GET" ? new Response(null, { status: 405 }) : transport.handleRequest(new Request(url, init));
    const client = await connect(() => new StreamableHTTPClientTransport(new URL("http://localhost/mcp"), { fetch }));
    return client.call("erase", {}, CATS);
  }
  const { text } = await checkFix("unroutable-request", /request id/, source);
  expect(await call("unrelated.ts", source, 200)).toMatchObject({ isError: true, asked: [] });
  expect(await call("related.ts", text, 60_000)).toMatchObject({ text: "Erased" });
});

it("short-timeout: a user who takes two minutes is too late", async () => {
  const form = TOPIC.replace("topic:", 'from: { type: "string" }, to: { type: "string" }, topic:');
  const source = pushing(`const r = ${ask(form)};\n${HANDLING}`);
  async function call(name, text) {
    const { client } = await connect(inProcess(folder.add(name, text)));
    client.setRequestHandler("elicitation/create", async () => {
      await vi.advanceTimersByTimeAsync(120_000);
      return CATS;
    });
    return (await client.callTool({ name: "erase" }, { timeout: 600_000 })).content[0].text;
  }
  const { text } = await checkFix("short-timeout", /timeout/, source);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  expect(await call("hurried.ts", source)).toMatch(/timed out/);
  expect(await call("patient.ts", text)).toBe("Erased");
});

it("writes fixes that pass the type check", () => {
  expect(folder.typeErrors()).toBe("");
});
