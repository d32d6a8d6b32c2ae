import { acceptedContent, inputRequired, inputResponse, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const Release = z.object({
  environment: z.enum(["staging", "production"]).meta({ title: "Environment", description: "Where it goes" }),
  share: z.number().int().min(1).max(100).default(10).meta({ title: "Traffic", description: "Percent of all users" }),
  notes: z.string().max(200).optional().meta({ title: "Notes", description: "Shown in the changelog" }),
});

const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

serveStdio(() => {
  const server = new McpServer({ name: "releases", version: "1.0.0" });

  server.registerTool("release", { description: "Roll out the latest build" }, async (ctx) => {
    const answer = inputResponse(ctx.mcpReq.inputResponses, "release");
    if (answer.kind !== "elicit") {
      const question = inputRequired.elicit({ message: "How should this build roll out?", requestedSchema: Release });
      return inputRequired({ inputRequests: { release: question } });
    }
    if (answer.action === "decline") return reply("The release was declined.");
    if (answer.action === "cancel") return reply("The release was put off.");

    const release = acceptedContent(ctx.mcpReq.inputResponses, "release", Release);
    if (!release) return reply("The answer was not valid, so nothing was released.");
    return reply(`Rolling out to ${release.share}% of ${release.environment}.`);
  });

  return server;
});
