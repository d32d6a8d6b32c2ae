import { it } from "vitest";
import { findMcp2 } from "../../../scripts/programs/python.mjs";
import { usePythonServers } from "../../support/python-servers";
import { BOTH, checkSecretFromPage, KEY, MCP_2, RAW, REGION, server, TYPED } from "./python-logins";

const serve = usePythonServers(findMcp2);
const FROM_CONTENT = "{result.content['region']} {result.content['api_key']}";

it.skipIf(!findMcp2()).each([
  ["a model", server(MCP_2, KEY, TYPED, "eu {result.data.api_key}"), 'Login(api_key="k1")'],
  ["a mixed model", server(MCP_2, REGION + KEY, TYPED, BOTH), '{"api_key": "k1"}'],
  ["a session", server(MCP_2, REGION, RAW, FROM_CONTENT), '{"api_key": "k1"}'],
])("under mcp 2, a secret comes from the page: %s", (_, source, stored) => checkSecretFromPage(serve, source, stored));
