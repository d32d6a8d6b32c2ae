import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "calendar", version: "1.0.0" });

const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

// A password typed in a form would pass through the client. In URL mode it goes straight to your own site.
server.registerTool("connect_calendar", { description: "Link the user's calendar" }, async () => {
  const result = await server.server.elicitInput({
    mode: "url",
    message: "Sign in to link your calendar.",
    url: "https://calendar.example.com/connect",
    elicitationId: randomUUID(),
  });

  switch (result.action) {
    case "accept":
      return reply("Finish signing in, in your browser.");
    case "decline":
      return reply("Your calendar stays unlinked.");
    case "cancel":
      return reply("You can link it later.");
  }
});

await server.connect(new StdioServerTransport());
