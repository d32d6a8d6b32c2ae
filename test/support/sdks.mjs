import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/setup/paths.mjs";

export const SDK_PEER = join(root, "test", "peers", "sdk");

/** Lets the files in `folder` import the real SDKs and Zod. */
export function linkSdks(folder) {
  symlinkSync(join(SDK_PEER, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}
