import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup/paths.mjs";
import { build, script } from "./setup/script.mjs";
import { writeVsix } from "./setup/vsix.mjs";

script(() => {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  build();
  writeVsix(root, { stdio: "inherit" });
});
