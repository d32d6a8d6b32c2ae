import { typeScriptChecker } from "../baselines/typescript-service.cjs";
import { keystroke, writeServer } from "../support/inputs.mjs";
import { openInServer } from "../support/language-server.mjs";
import { fasterBy } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

export default async function (folder) {
  const document = writeServer(folder);
  const server = await openInServer(document);
  const ours = await medianTime({ warmUps: 20, runs: 200 }, server.type).finally(server.stop);

  const check = typeScriptChecker(document.path);
  const baseline = await medianTime({ warmUps: 20, runs: 20 }, (run) => check(keystroke(document, run).text));
  return [fasterBy(25, { work: "Keystroke to diagnostics, over LSP", ours, baseline })];
}
