import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../../../scripts/setup/paths.mjs";

const outfile = join(root, ".cache", "bench", "service.cjs");
const contents = `export * from "./service"; export * from "./disk/disk-host";`;

await build({
  stdin: { contents, resolveDir: join(root, "server", "src") },
  outfile,
  bundle: true,
  platform: "node",
  packages: "external",
  logLevel: "error",
});

const { Service, DiskHost } = createRequire(import.meta.url)(outfile);

export const pathIn = (folder, name) => join(folder, name).replaceAll("\\", "/");

/** A new service over a folder on the disk, in this process. */
export const serviceOver = (folder) =>
  new Service(new DiskHost(), { roots: [{ path: pathIn(folder, "."), settings: {} }] });
