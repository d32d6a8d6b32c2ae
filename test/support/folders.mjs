import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** The name is short because a profile holds sockets, and macOS limits the length of their paths. */
export const temporaryFolder = () => realpathSync.native(mkdtempSync(join(tmpdir(), "me-")));

export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });

export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
