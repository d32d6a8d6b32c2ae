import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { onDisk } from "../support/command";
import { WITH_ERROR } from "../support/samples";

const faulty = (names, others = {}) =>
  onDisk({ ...Object.fromEntries(names.map((name) => [name, WITH_ERROR])), ...others });
const checked = (disk, ...args) => disk.findings(...args).map(({ file }) => file);

test("a walk skips tests, installed packages and what git ignores", () => {
  const disk = faulty(
    [
      "a.ts",
      "a.test.ts",
      "tests/b.ts",
      "node_modules/x/c.js",
      "out/d.js",
      "env/e.js",
      "src/f.gen.ts",
      "src/kept.gen.ts",
    ],
    { ".gitignore": "out/\r\n*.gen.ts\r\n", "src/.gitignore": "!kept.gen.ts", "env/pyvenv.cfg": "", ".git/HEAD": "" },
  );
  expect(checked(disk)).toEqual(["a.ts", "src/kept.gen.ts"]);
  expect(checked(disk, "src")).toEqual(["src/kept.gen.ts"]);
  expect(checked(disk, "a.test.ts", "tests", "out")).toEqual(["a.test.ts", "out/d.js", "tests/b.ts"]);
});

test("a glob is expanded, but a path with brackets is a path", () => {
  const disk = faulty(["app/[id]/my route.ts", "app/i/my route.ts", "lib/a.js"]);
  expect(checked(disk, "**/*.js")).toEqual(["lib/a.js"]);
  expect(checked(disk, "app/[id]/my route.ts")).toEqual(["app/[id]/my route.ts"]);
  expect(checked(disk, "lib", "./lib/a.js")).toEqual(["lib/a.js"]);
});

test("links that loop, dangle or repeat a file add nothing", () => {
  const disk = faulty(["src/a.ts"]);
  symlinkSync(disk.folder, disk.pathOf("src/loop"), "junction");
  symlinkSync("self.ts", disk.pathOf("self.ts"));
  symlinkSync("gone.ts", disk.pathOf("dangling.ts"));
  symlinkSync("src/a.ts", disk.pathOf("again.ts"));
  expect(checked(disk)).toEqual(["src/a.ts"]);
  expect(disk.run("check").status).toBe(1);
});

test("a binary file is passed over in a walk, and refused by name", () => {
  const disk = onDisk({ "video.ts": Buffer.concat([Buffer.from([0x47, 0x40, 0, 0, 0xff]), Buffer.from("elicit")]) });
  expect(disk.run("check").status).toBe(0);
  expect(disk.run("check", "video.ts").status).toBe(2);
});

test("a file past the size limit is reported only if it may ask", () => {
  const padding = "// padding\n".repeat(500_000);
  const disk = onDisk({ "asks.ts": WITH_ERROR + padding, "quiet.ts": padding });
  expect(disk.findings()).toMatchObject([{ file: "asks.ts", rule: "input-limit" }]);
});
