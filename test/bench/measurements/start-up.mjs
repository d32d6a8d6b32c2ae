import { join } from "node:path";
import { run } from "../../../scripts/setup/commands.mjs";
import { writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { fasterBy, noted } from "../support/results.mjs";
import { medianTimes } from "../support/timing.mjs";

const RUNS = { warmUps: 1, runs: 11 };

export default async function (folder) {
  const document = writeServer(folder);
  const startWith = (cache) => openInServer(document, { cacheFolder: join(folder, ".cache", cache) });
  const [ours, uncached, baseline] = await medianTimes({ ...RUNS, after: (server) => server?.stop() }, [
    () => startWith("kept"),
    (attempt) => startWith(`new-${attempt}`),
    () => void run(process.execPath, ["test/bench/baselines/typescript-service.cjs", document.path]),
  ]);
  return [
    fasterBy(7, { work: "Process start to first diagnostics", ours, baseline }),
    noted({ work: "The very first start, with no code cache", ours: uncached, baseline }),
  ];
}
