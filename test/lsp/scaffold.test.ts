import { expect, test } from "vitest";
import { SCAFFOLD } from "../../server/src/protocol/scaffold";
import { startServer } from "../support/language-server";

test.each([
  ["typescript", "function createServer(): McpServer {"],
  ["javascript", "function createServer() {"],
  ["python", "async def "],
])("an untitled %s document gets a whole server in its language", async (languageId, sign) => {
  const uri = "untitled:Untitled-1";
  const server = await startServer({});
  await server.open(uri, "", languageId);
  const params = { useCase: "city: string", textDocument: { uri }, position: { line: 0, character: 0 } };
  const { edit, request } = await server.connection.sendRequest(SCAFFOLD, params);
  expect(server.edited(uri, edit)).toContain(sign);
  expect(request.uri).toBe(uri);
});
