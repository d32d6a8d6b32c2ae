import { run } from "../../../scripts/setup/commands.mjs";
import { writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { fasterBy } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

const RUNS = { warmUps: 1, runs: 5 };

export default async function (folder) {
  const document = writeServer(folder);
  const servers = [];
  const ours = await medianTime(RUNS, async () => servers.push(await openInServer(document)));
  await Promise.all(servers.map((server) => server.stop()));

  const typeScript = ["test/bench/baselines/typescript-service.cjs", document.path];
  const baseline = await medianTime(RUNS, () => run(process.execPath, typeScript));
  return [fasterBy(7, { work: "Process start to first diagnostics", ours, baseline })];
}
