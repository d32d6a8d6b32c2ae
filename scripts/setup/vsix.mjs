import { binOf, run } from "./commands.mjs";

const NO_REPOSITORY = ["--allow-missing-repository", "--no-rewrite-relative-links"];

/** Packs what has been built. Everything is bundled, so no dependency is packed. */
export function writeVsix(path, options = { stdio: "pipe" }) {
  const args = ["package", "--no-dependencies", ...NO_REPOSITORY, "--out", path];
  run(process.execPath, [binOf("@vscode/vsce", "vsce"), ...args], options);
  return path;
}
