import { root } from "./setup/paths.mjs";
import { build, script } from "./setup/script.mjs";
import { writeVsix } from "./setup/vsix.mjs";

script(() => {
  build();
  writeVsix(root, { stdio: "inherit" });
});
