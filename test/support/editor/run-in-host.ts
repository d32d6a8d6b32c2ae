import { cpSync } from "node:fs";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { getEditor } from "../../../scripts/programs/editor.mjs";
import { profileArguments, writeSettings } from "../../../scripts/programs/profile.mjs";
import { readJson } from "../../../scripts/setup/commands.mjs";
import { root } from "../../../scripts/setup/paths.mjs";
import { removeFolder, temporaryFolder, writeFiles } from "../folders.mjs";
import { TEST_SETTINGS } from "./settings";

const here = join(root, "test", "support", "editor");

function bundleTests(files, report, outfile) {
  const contents = [
    ...files.map((file) => `import ${JSON.stringify(file)};`),
    `import { runAll } from "./host";`,
    `export const run = () => runAll(${JSON.stringify(report)});`,
  ].join("\n");
  return build({
    stdin: { contents, resolveDir: here },
    outfile,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
}

/** Runs test files in a real extension host, and returns `{ name, failure }` for each test in them. */
export async function runInHost(files) {
  const { desktop } = await getEditor();
  const scratch = temporaryFolder();
  const [report, suite] = [join(scratch, "report.json"), join(scratch, "suite.js")];
  try {
    await bundleTests(files, report, suite);
    writeSettings(scratch, TEST_SETTINGS);
    cpSync(join(here, "scripted-model"), join(scratch, "extensions", "scripted-model"), { recursive: true });
    await runTests({
      vscodeExecutablePath: desktop?.executable ?? join(here, "launcher.mjs"),
      extensionDevelopmentPath: root,
      extensionTestsPath: suite,
      launchArgs: [writeFiles(join(scratch, "project"), {}), ...profileArguments(scratch)],
    });
    return readJson(report);
  } finally {
    removeFolder(scratch);
  }
}
