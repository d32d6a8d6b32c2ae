import { createRequire } from "node:module";
import { knownPart } from "../../../../server/src/model/known";
import { get } from "../../../../server/src/model/value";
import { openProject } from "../../../support/project";

const peer = createRequire(new URL("../../../peers/sdk/", import.meta.url));
const { inputRequired } = peer("@modelcontextprotocol/server");
const { zodToJsonSchema } = peer("zod-to-json-schema");

export const REFUSED = "refused";

/** A server that sends the schema: as it is through SDK v2's builder, or else as the JSON Schema that it gives. */
export function serverOf(schema, { from = "zod", setup = "" } = {}) {
  const params = `{ message: "Tell us", requestedSchema: ${schema} }`;
  const isConverted = /toJSONSchema|zodToJsonSchema/.test(schema);
  return `import { inputRequired } from "@modelcontextprotocol/server";
import { zodToJsonSchema } from "zod-to-json-schema";
import * as z from "${from}";
${setup}
export const ask = (server) => ${
    isConverted
      ? `server.elicitInput(${params})`
      : `inputRequired({ inputRequests: { q: inputRequired.elicit(${params}) } })`
  };
`;
}

/** Runs such a server against the real libraries. */
export function reallySent(text) {
  const [, from] = /as z from "(.*)"/.exec(text);
  const body = text.replace(/^import .*/gm, "").replace("export const ask =", "return");
  const ask = new Function("z", "inputRequired", "zodToJsonSchema", body)(peer(from), inputRequired, zodToJsonSchema);
  try {
    const result = ask({ elicitInput: (params) => params });
    return JSON.parse(JSON.stringify((result.inputRequests?.q.params ?? result).requestedSchema));
  } catch (error) {
    if (/is not a function|is not defined/.test(error.message)) throw error;
    return REFUSED;
  }
}

export async function predicted(text) {
  const { service, path } = openProject(text);
  const [request] = await service.requests(path);
  return request.refusals.length > 0 ? REFUSED : knownPart(get(request.params, "requestedSchema"));
}
