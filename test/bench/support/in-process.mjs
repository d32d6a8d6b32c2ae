import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../../../scripts/setup/paths.mjs";

const outfile = join(root, ".cache", "bench", "project.cjs");

await build({
  entryPoints: [join(root, "test", "support", "project.ts")],
  outfile,
  bundle: true,
  platform: "node",
  packages: "external",
  logLevel: "error",
});

/** The service over files in memory, as the tests have it. */
export const { openProject, findingsOf } = createRequire(import.meta.url)(outfile);
