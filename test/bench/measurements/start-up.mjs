import { join } from "node:path";
import { run } from "../../../scripts/setup/commands.mjs";
import { writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { fasterBy, noted } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

const RUNS = { warmUps: 1, runs: 7 };

export default async function (folder) {
  const document = writeServer(folder);
  const timeWith = (cacheOf) =>
    medianTime({ ...RUNS, after: (server) => server.stop() }, (attempt) =>
      openInServer(document, { cacheFolder: join(folder, ".cache", cacheOf(attempt)) }),
    );
  const ours = await timeWith(() => "kept");
  const uncached = await timeWith((attempt) => `new-${attempt}`);

  const typeScript = ["test/bench/baselines/typescript-service.cjs", document.path];
  const baseline = await medianTime(RUNS, () => run(process.execPath, typeScript));
  return [
    fasterBy(7, { work: "Process start to first diagnostics", ours, baseline }),
    noted({ work: "The very first start, with no code cache", ours: uncached, baseline }),
  ];
}
