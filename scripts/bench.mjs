import { installPeers } from "./setup/packages.mjs";
import { build, script } from "./setup/script.mjs";

script(async () => {
  installPeers();
  build();
  const { measure } = await import("../test/bench/index.mjs");
  process.exitCode = (await measure(process.argv.slice(2))) ? 0 : 1;
});
