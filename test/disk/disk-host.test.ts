import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskHost } from "../../server/src/disk/disk-host";
import { onDisk } from "../support/command";

test("a file of any size is read whole, and stays as it was after the next read", () => {
  const texts = [0, 1, 65_535, 65_536, 65_537, 200_000].map((length, index) => `${index}`.repeat(length));
  const { folder } = onDisk(Object.fromEntries(texts.map((text, index) => [`${index}.ts`, text])));
  const host = new DiskHost();
  expect(texts.map((_, index) => host.read(join(folder, `${index}.ts`)))).toEqual(texts);
});

test("a folder with the name of a source file is no file, and no error", () => {
  const { folder } = onDisk({ "a.ts/b.ts": "" });
  const host = new DiskHost();
  expect(host.read(join(folder, "a.ts"))).toBeUndefined();
  expect(host.unreadable.size).toBe(0);
});
