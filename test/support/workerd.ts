import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../../scripts/setup/paths.mjs";

export const CLOUDFLARE_PEER = join(root, "test", "peers", "cloudflare");

/** `npm start` links other versions of the SDKs into `examples/`, and those must not win. */
const peerPackages = {
  name: "peer-packages",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(@modelcontextprotocol\/|zod)/ }, ({ path, kind, resolveDir }) =>
      resolveDir.startsWith(CLOUDFLARE_PEER) ? undefined : bundler.resolve(path, { kind, resolveDir: CLOUDFLARE_PEER }),
    ),
};

/** A Worker's entry file as one module. Its packages come from the Cloudflare peer, wherever the file is. */
async function bundleWorker(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    alias: { path: "node:path", os: "node:os" },
    nodePaths: [join(CLOUDFLARE_PEER, "node_modules")],
    plugins: [peerPackages],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

/**
 * Runs a Worker in the real workerd, offline and on loopback. `durableObjects` maps each binding to its class, and
 * `options` go to Miniflare. `restart` ends every Durable Object, and keeps its storage and the address.
 */
export async function startWorker(entry, { durableObjects = {}, ...options } = {}) {
  const { Miniflare } = createRequire(join(CLOUDFLARE_PEER, "package.json"))("miniflare");
  const classes = Object.entries(durableObjects).map(([binding, className]) => [
    binding,
    { className, useSQLite: true },
  ]);
  const settings = {
    modules: [{ type: "ESModule", path: "worker.mjs", contents: await bundleWorker(entry) }],
    compatibilityDate: "2026-04-01",
    compatibilityFlags: ["nodejs_compat"],
    durableObjects: Object.fromEntries(classes),
    host: "127.0.0.1",
    cf: false,
    ...options,
  };
  const miniflare = new Miniflare(settings);
  const url = await miniflare.ready;
  return {
    url,
    restart: () => miniflare.setOptions({ ...settings, port: Number(url.port) }),
    stop: () => miniflare.dispose(),
  };
}
