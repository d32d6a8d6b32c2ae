import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { onDisk } from "../support/command";
import { startServer } from "../support/language-server";
import { WITH_ERROR } from "../support/samples";

afterEach(() => vi.unstubAllEnvs());

function useEmptyCache() {
  const { folder } = onDisk({});
  vi.stubEnv("XDG_CACHE_HOME", folder);
  const entries = join(folder, "mcp-elicit", "code");
  return () => readdirSync(entries).map((name) => join(entries, name));
}

test("the server has saved its code by its first reply", async () => {
  const entries = useEmptyCache();
  const server = await startServer({ "a.ts": WITH_ERROR });
  await server.diagnostics("a.ts");
  expect(entries()).toContainEqual(expect.stringMatching(/program-\d+-editor-/));
});

test("an entry is written again for a language that it has not seen, and only then", () => {
  const entries = useEmptyCache();
  const disk = onDisk({ "a.ts": WITH_ERROR, "a.json": '{ "method": "elicitation/create" }' });
  const entryAfterChecking = (name) => {
    disk.run("check", name);
    return statSync(entries()[0]);
  };
  const [json, both, again] = ["a.json", "a.ts", "a.json"].map(entryAfterChecking);
  expect(both.size).toBeGreaterThan(json.size);
  expect(again.ino).toBe(both.ino);
});

test("a damaged cache is replaced, and changes no result", () => {
  const entries = useEmptyCache();
  const disk = onDisk({ "a.ts": WITH_ERROR });
  const findings = disk.findings();
  const damaged = entries().map((path) => readFileSync(path).fill(0xff, 100, 5000));
  for (const [index, path] of entries().entries()) writeFileSync(path, damaged[index]);
  expect(disk.findings()).toEqual(findings);
  expect(entries().map((path, index) => readFileSync(path).equals(damaged[index]))).toEqual([false]);
});

test("a cache that cannot be written changes no result", () => {
  const disk = onDisk({ "a.ts": WITH_ERROR });
  vi.stubEnv("XDG_CACHE_HOME", disk.pathOf("a.ts"));
  expect(disk.run("check")).toMatchObject({ status: 1, stderr: "" });
});
