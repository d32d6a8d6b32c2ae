import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { getLanguageService } from "vscode-json-languageservice";
import { TextDocument } from "vscode-languageserver-textdocument";
import { SDK_PEER } from "../../support/sdks.mjs";
import { pathIn, serviceOver } from "../support/in-process.mjs";
import { keystroke, PLANTED_RULE, requestText } from "../support/inputs.mjs";
import { atMostTimes } from "../support/results.mjs";
import { medianTime } from "../support/timing.mjs";

const RUNS = { warmUps: 200, runs: 500 };

/** VS Code's JSON service, given the SDK's own schema for a request. */
function jsonValidator() {
  const require = createRequire(join(SDK_PEER, "package.json"));
  const { ElicitRequestSchema } = require("@modelcontextprotocol/sdk/types.js");
  const options = { target: "draft-7", io: "input", unrepresentable: "any" };
  const schema = require("zod").toJSONSchema(ElicitRequestSchema, options);
  const service = getLanguageService({});
  service.configure({ schemas: [{ uri: "bench://request", fileMatch: ["*.json"], schema }] });
  return (text, version) => {
    const document = TextDocument.create("file:///request.json", "json", version, text);
    return service.doValidation(document, service.parseJSONDocument(document));
  };
}

export default async function (folder) {
  const text = requestText(20);
  const document = { text, caret: text.indexOf("Answer 10") };

  const service = serviceOver(folder);
  const path = pathIn(folder, "request.json");
  const ours = await medianTime(RUNS, async (version) => {
    service.open({ path, version, text: keystroke(document, version).text });
    assert.equal((await service.findings(path))[0]?.rule, PLANTED_RULE);
  });

  const validate = jsonValidator();
  assert.notDeepEqual(await validate(text.replace('"boolean"', '"object"'), 0), []);
  const baseline = await medianTime(RUNS, (version) => validate(keystroke(document, version).text, version));
  return [atMostTimes(1, { work: "Keystroke in a 20-field JSON request", ours, baseline })];
}
