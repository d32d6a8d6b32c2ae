import { join } from "node:path";
import { readJson, run, SetupError } from "./commands.mjs";
import { installPackages } from "./packages.mjs";
import { root } from "./paths.mjs";

function checkNodeVersion() {
  const oldest = readJson(join(root, "package.json")).engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    throw new SetupError(`Node ${oldest} or later is needed, and this is ${process.version}. See https://nodejs.org.`);
  }
}

/** Runs a script's body once the packages are there. Until then, nothing but Node's own modules may be imported. */
export async function script(body = () => {}) {
  try {
    checkNodeVersion();
    installPackages();
    await body();
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    process.exitCode = 1;
  }
}

export const build = () => run(process.execPath, ["scripts/build.mjs"]);
