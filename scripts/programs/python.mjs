import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath, isFile, run, SetupError } from "../setup/commands.mjs";
import { cache } from "../setup/paths.mjs";

/** The libraries that the tests run. */
export const PYTHON_PACKAGES = { mcp: "1.28.1", fastmcp: "3.1.0", pydantic: "2.14.1" };

const pins = Object.entries(PYTHON_PACKAGES).map(([name, version]) => `${name}==${version}`);
const folder = join(cache, "python", Object.entries(PYTHON_PACKAGES).flat().join("-"));
const finished = join(folder, "finished");

const interpreter = () =>
  ["bin/python", "python.exe", "Scripts/python.exe"].map((name) => join(folder, name)).find(isFile);

function install() {
  const [micromamba, python] = [findOnPath("micromamba"), findOnPath("python3", "python")];
  if (!micromamba && !python)
    throw new SetupError("Neither micromamba nor Python was found. Install Python 3.10 or later.");
  console.log(`Installing ${pins.join(", ")} in ${folder}.`);
  rmSync(folder, { recursive: true, force: true });
  if (micromamba) {
    run(micromamba, [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      folder,
      "--channel",
      "conda-forge",
      "python=3.12",
      ...pins,
    ]);
  } else {
    run(python, ["-m", "venv", folder]);
    run(interpreter(), ["-m", "pip", "install", "--quiet", ...pins]);
  }
  writeFileSync(finished, "");
}

/** The path of a Python interpreter that has the libraries. */
export function getPython() {
  if (!isFile(finished)) install();
  return interpreter();
}
