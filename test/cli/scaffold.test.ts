import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { onDisk } from "../support/command";

const SERVER = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

const server = new McpServer({ name: "hotel", version: "1" });
server.tool("book", () => book());
`;

test("with no file, it prints a whole server, and says on the error stream what it understood", () => {
  const disk = onDisk({ "package.json": '{ "dependencies": { "@modelcontextprotocol/sdk": "^1.25.0" } }' });
  const { status, stdout, stderr } = disk.run("scaffold", "city: string, nights?: integer");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^import [\s\S]*StdioServerTransport\(\)/);
  expect(stderr).toMatch(/Written for sdk-v1[\s\S]*city: text\n.*nights: integer, optional/);
});

test("--format json prints the params, held to the revision and the clients", () => {
  const disk = onDisk({});
  const params = (...args) => JSON.parse(disk.run("scaffold", "--format", "json", ...args).stdout);
  expect(params("nights: integer").requestedSchema).toMatchObject({
    properties: { nights: { type: "integer" } },
    required: ["nights"],
  });
  expect(params("nights: integer", "--client", "codex").requestedSchema.properties.nights.type).toBe("string");
  expect(params("nights: integer", "--mode", "url", "--revision", "2025-11-25")).toMatchObject({
    mode: "url",
    elicitationId: expect.any(String),
  });
  expect(params("an API key", "--revision", "2026-07-28")).not.toHaveProperty("elicitationId");
});

test("--dry-run prints the very change that --into makes, and the result passes check", () => {
  const before = `\uFEFF${SERVER.replaceAll("\n", "\r\n")}`;
  const disk = onDisk({ "server.ts": before });
  const args = ["scaffold", "nights: integer", "--into", "server.ts", "--tool", "book"];
  const diff = disk.run(...args, "--dry-run").stdout;
  expect(disk.read("server.ts")).toBe(before);
  expect(disk.run(...args)).toMatchObject({ status: 0, stdout: "" });
  expect(disk.read("server.ts")).toBe(`\uFEFF${applyPatch(before.slice(1), diff)}`);
  expect(disk.read("server.ts")).toContain("elicitInput");
  expect(disk.run("check", "--max-warnings", "0").status).toBe(0);
});

test.each([
  [["???"], /No fields were found/],
  [["a password", "--revision", "2025-06-18", "--into", "server.ts"], /URL mode/],
  [["nights: integer", "--tool", "book"], /only together with --into/],
  [["nights: integer", "--into", "gone.ts"], /gone\.ts cannot be read/],
  [["nights: integer", "--into", "server.ts", "--tool", "boko"], /no tool "boko"/],
  [["nights: integer", "--target", "go"], /not a target/],
])("%j exits 2 with the reason, and changes nothing", (args, reason) => {
  const disk = onDisk({ "server.ts": SERVER });
  expect(disk.run("scaffold", ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(reason) });
  expect(disk.read("server.ts")).toBe(SERVER);
});
