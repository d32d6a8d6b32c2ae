import { expect, test } from "vitest";
import { openProject } from "../../support/project";

const SDK = "@modelcontextprotocol/sdk";

const LOCKFILES = [
  ["package-lock.json", (version) => `"node_modules/${SDK}": {\n  "version": "${version}"\n},`],
  ["pnpm-lock.yaml", (version) => `\n  '${SDK}@${version}(zod@4.0.0)':\n    resolution: {}`],
  ["yarn.lock", (version) => `\n"${SDK}@^1.10.0":\n  version "${version}"`],
  ["yarn.lock", (version) => `\r\n"${SDK}@npm:^1.10.0":\r\n  version: ${version}`],
  ["bun.lock", (version) => `"${SDK}": ["${SDK}@${version}", ""],`],
];

async function versionUnder(range, lockfile) {
  const { service, path } = openProject({
    "packages/notes/server.ts": "server.elicitInput(params);",
    "packages/notes/package.json": JSON.stringify({ dependencies: { [SDK]: range } }),
    ...lockfile,
  });
  const [request] = await service.requests(path);
  return request.library.version;
}

test.each(LOCKFILES)("%s at the root gives the one version within the range", async (name, entry) => {
  const locking = (...versions) => ({ [name]: versions.map(entry).join("\n") });
  expect(await versionUnder("^1.10.0", locking("1.2.0", "1.17.3"))).toBe("1.17.3");
  expect(await versionUnder("catalog:", locking("1.17.3"))).toBe("1.17.3");
  expect(await versionUnder("^1.10.0", locking("1.17.3", "1.25.0"))).toBeUndefined();
  expect(await versionUnder("^1.20.0", locking("1.17.3"))).toBeUndefined();
});
