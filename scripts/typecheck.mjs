import { binOf, isFile, run } from "./setup/commands.mjs";
import { root } from "./setup/paths.mjs";
import { script } from "./setup/script.mjs";

script(() => {
  for (const project of ["tsconfig.json", "client/webview/tsconfig.json"]) {
    if (isFile(`${root}/${project}`)) run(process.execPath, [binOf("typescript", "tsc"), "--project", project]);
  }
});
