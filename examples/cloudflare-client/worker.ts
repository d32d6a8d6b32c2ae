import { createMcpHandler } from "agents/mcp/server";
import agents, { Assistant } from "./agent.js";
import { createBistro } from "./bistro.js";

/** Calls the tool that the page names. The handlers that it inherits do the asking. */
export class Concierge extends Assistant {
  override async onRequest(request: Request) {
    if (request.method !== "POST") return new Response("Not found", { status: 404 });
    const { id: serverId } = await this.addMcpServer("Bistro", new URL("/mcp", request.url).href);
    await this.mcp.waitForConnections();
    return Response.json(await this.mcp.callTool({ serverId, name: await request.text(), arguments: {} }));
  }
}

const bistro = createMcpHandler(createBistro);

export default {
  fetch(request: Request, env: Cloudflare.Env, context: ExecutionContext) {
    const { pathname } = new URL(request.url);
    if (pathname === "/mcp") return bistro(request, env, context);
    if (pathname === "/deposit") return new Response("A real bistro would take the deposit here.");
    return agents.fetch(request, env);
  },
};
