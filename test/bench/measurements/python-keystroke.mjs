import { writePythonServer, writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTimes } from "../support/timing.mjs";

export default async function (folder) {
  const servers = [await openInServer(writePythonServer(folder)), await openInServer(writeServer(folder))];
  const [ours, baseline] = await medianTimes(
    { warmUps: 20, runs: 20, perTurn: [25, 25] },
    servers.map(({ type }) => type),
  ).finally(() => Promise.all(servers.map(({ stop }) => stop())));
  return [atMostTimes(1, { work: "Keystroke in Python, against TypeScript", ours, baseline })];
}
