import { allows, reports, TOPIC } from "../../support/handlers";

const RULE = "wrong-direction";
const sending = (setUp, parameter = "") => `${setUp}
export const greet = (${parameter}) => peer.request({ method: "elicitation/create", params: ${TOPIC} }, Schema);`;
const marked = (source) => source.replace(".request", ".«request»");

reports(RULE, {
  "a v1 client": marked(
    sending('import { Client } from "@modelcontextprotocol/sdk/client/index.js";\nconst peer = new Client({});'),
  ),
  "a typed parameter": marked(sending('import type { Client } from "@modelcontextprotocol/client";', "peer: Client")),
});

allows(RULE, {
  "a server": sending(
    'import { Server } from "@modelcontextprotocol/sdk/server/index.js";\nconst peer = new Server({});',
  ),
  "another library's client": sending('import { Client } from "json-rpc";\nconst peer = new Client();'),
  "an unknown sender": sending("", "peer"),
});
