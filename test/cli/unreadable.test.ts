import { spawnSync } from "node:child_process";
import { chmodSync, cpSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, onDisk } from "../support/command";

const NOBODY = 65534;

test.runIf(process.getuid).each([
  ["a.ts", "work/a.ts"],
  ["a.ts", "work"],
  ["inner", "work"],
  ["mcp-elicit.json", "work"],
])("with %s unreadable, check %s names the cause", (name, argument) => {
  const disk = onDisk({ "work/a.ts": "", "work/inner/b.ts": "", "work/mcp-elicit.json": "{}" });
  // Root can read anything, so it runs the command as another user, from a copy within that user's reach.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  cpSync(dirname(COMMAND), disk.pathOf("dist"), { recursive: true });
  chmodSync(disk.folder, 0o755);
  chmodSync(disk.pathOf(`work/${name}`), 0o300);
  const options = { ...user, cwd: disk.folder, encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, ["dist/mcp-elicit.js", "check", argument], options);
  chmodSync(disk.pathOf(`work/${name}`), 0o700);
  expect(stderr).toBe(`mcp-elicit: work/${name} cannot be read: permission denied.\n`);
  expect(status).toBe(2);
});
