// Every mistake here is deliberate, and none of them troubles the compiler.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

const server = new McpServer({ name: "accounts", version: "1.0.0" });

const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

server.registerTool("sign_up", { description: "Create an account" }, async () => {
  const result = await server.server.elicitInput({
    message: "Tell us about yourself.",
    requestedSchema: {
      type: "object",
      properties: {
        email: { type: "string", format: "email", description: "Where we write to you" },
        password: { type: "string", description: "Choose a password" },
        age: { type: "integer", minimum: 120, maximum: 18, description: "In years" },
        plan: { type: "string", enum: ["free", "team"], default: "teams", description: "You can change it later" },
      },
      required: ["emial"],
    },
  });
  return reply(`Welcome, ${result.content?.email}.`);
});

server.registerTool("close_account", { description: "Delete the account" }, async () => {
  const result = await server.server.elicitInput({
    message: "Delete your account and everything in it?",
    requestedSchema: {
      type: "object",
      properties: { confirm: { type: "boolean", description: "This cannot be undone" } },
      required: ["confirm"],
    },
  });
  if (result.action !== "accept") return reply("Your account stays.");
  return reply("Your account is deleted.");
});
