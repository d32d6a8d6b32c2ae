/** A server whose one field is the given schema. */
const serverAsking = (field) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

const server = new McpServer({ name: "library", version: "1.0.0" });

server.registerTool("renew", {}, async () => {
  const answer = await server.server.elicitInput({
    message: "Until when do you need the book?",
    requestedSchema: {
      type: "object",
      properties: {
        due: ${field},
      },
    },
  });
  if (answer.action !== "accept" || !answer.content) return { content: [] };
  return { content: [{ type: "text", text: String(answer.content.due) }] };
});
`;

export const CORRECT = serverAsking(`{ type: "string", format: "date", description: "Last day" }`);
export const MISSPELT = CORRECT.replace(`"date"`, `"datte"`);
