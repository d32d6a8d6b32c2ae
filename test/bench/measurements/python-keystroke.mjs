import { writePythonServer, writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

export default async function (folder) {
  const times = [];
  for (const write of [writePythonServer, writeServer]) {
    const server = await openInServer(write(folder));
    times.push(await medianTime({ warmUps: 20, runs: 500 }, server.type).finally(server.stop));
  }
  const [ours, baseline] = times;
  return [atMostTimes(1, { work: "Keystroke in Python, against TypeScript", ours, baseline })];
}
