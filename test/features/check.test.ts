import { expect, test } from "vitest";
import { Service } from "../../server/src/service";
import { memoryHost, pathOf } from "../support/project";
import { SENDER, WITH_ERROR } from "../support/samples";

const FILES = { "a.ts": SENDER, "b.ts": WITH_ERROR, "c.ts": WITH_ERROR, "schema.ts": "" };
const PATHS = ["a.ts", "b.ts", "c.ts"].map(pathOf);

test("a check reports its progress at each pause, and reads no further once cancelled", async () => {
  const host = memoryHost(FILES);
  const read = new Set();
  const watched = { ...host, pause: async () => {}, read: (path) => read.add(path) && host.read(path) };
  const reports = [];
  const checking = new Service(watched).check(PATHS, (done, total) => {
    reports.push([done, total]);
    if (done === 1) throw new Error("Cancelled");
  });
  await expect(checking).rejects.toThrow("Cancelled");
  expect(reports.join(" ")).toBe("0,3 1,3");
  expect(PATHS.filter((path) => read.has(path))).toEqual([pathOf("a.ts")]);
});

test("an exception costs one file's analysis, and that file is not clean", async () => {
  const host = memoryHost(FILES);
  function read(path) {
    if (path === pathOf("schema.ts")) throw new Error("The disk is on fire.");
    return host.read(path);
  }
  const service = new Service({ ...host, read });
  const { failures, findings } = await service.check(PATHS);
  expect([...failures.keys()]).toEqual([pathOf("a.ts")]);
  expect(findings.map(({ at }) => at.file)).toEqual(PATHS.slice(1));
  await expect(service.findings(pathOf("a.ts"))).rejects.toThrow("on fire");
});
