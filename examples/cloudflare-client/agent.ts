import { Agent, type Connection, routeAgentRequest, type WSMessage } from "agents";
import { type ElicitRequest, type ElicitResult, isSpecType } from "@modelcontextprotocol/client";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";

const ELICITATION_TIMEOUT_MS = 5 * 60_000;

interface PendingElicitation {
  prompt: {
    type: "elicitation";
    id: string;
    serverId: string;
    serverName: string;
    params: ElicitRequest["params"];
  };
  settle(result: ElicitResult): void;
}

export class Assistant extends Agent {
  private readonly pendingElicitations = new Map<string, PendingElicitation>();

  override async onStart() {
    // Setting handlers breaks a connection that is still being restored after a wake.
    await this.mcp.waitForConnections({ timeout: 10_000 });
    this.mcp.configureElicitationHandlers({
      form: (request, serverId, signal) => this.forwardToUser(request, serverId, signal),
      url: (request, serverId, signal) => this.forwardToUser(request, serverId, signal),
    });
  }

  override onConnect(connection: Connection) {
    this.resendElicitations(connection);
  }

  override onMessage(connection: Connection, message: WSMessage) {
    if (this.receiveElicitationAnswer(connection, message)) return;
  }

  /** Decides which connections may see the servers' requests, and answer them. */
  protected mayAnswerElicitations(connection: Connection): boolean {
    return !this.isConnectionReadonly(connection);
  }

  /** Gives the first valid answer. Cancels on a timeout, an abort, or with nobody to ask. */
  private forwardToUser({ params }: ElicitRequest, serverId: string, signal?: AbortSignal) {
    return new Promise<ElicitResult>((resolve) => {
      const id = crypto.randomUUID();
      const serverName = this.getMcpServers().servers[serverId]?.name ?? serverId;
      const prompt: PendingElicitation["prompt"] = {
        type: "elicitation",
        id,
        serverId,
        serverName,
        params,
      };
      if (signal?.aborted || this.sendToUsers(prompt) === 0) return resolve({ action: "cancel" });

      const cancel = () => settle({ action: "cancel" });
      const timer = setTimeout(cancel, ELICITATION_TIMEOUT_MS);
      const settle = (result: ElicitResult) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        this.pendingElicitations.delete(id);
        resolve(result);
        this.sendToUsers({ type: "elicitation-closed", id });
      };
      signal?.addEventListener("abort", cancel);
      this.pendingElicitations.set(id, { prompt, settle });

      // A server may say when the step behind its link is done.
      const client = this.mcp.mcpConnections[serverId]?.client;
      client?.setNotificationHandler("notifications/elicitation/complete", (notice) => {
        const { elicitationId } = notice.params;
        this.sendToUsers({ type: "elicitation-complete", serverId, elicitationId });
      });
    });
  }

  /** Returns whether the message was an answer, valid or not. */
  private receiveElicitationAnswer(connection: Connection, message: WSMessage): boolean {
    let answer: { type?: unknown; id?: unknown; result?: unknown } | null = null;
    try {
      if (typeof message === "string") answer = JSON.parse(message);
    } catch {
      return false;
    }
    if (answer?.type !== "elicitation-answer") return false;

    const { id, result } = answer;
    const pending = typeof id === "string" && this.pendingElicitations.get(id);
    if (!pending || !this.mayAnswerElicitations(connection)) return true;
    const refuse = (problem: string) => {
      this.sendToUsers({ type: "elicitation-invalid", id, problem }, [connection]);
    };
    const { params } = pending.prompt;
    if (!isSpecType.ElicitResult(result)) {
      refuse("This is not an answer.");
    } else if (result.action !== "accept" || params.mode === "url") {
      pending.settle({ action: result.action });
    } else {
      const validator = new CfWorkerJsonSchemaValidator();
      const { properties, required } = params.requestedSchema;
      const schema: object = { type: "object", properties, required, additionalProperties: false };
      const validate = validator.getValidator<ElicitResult["content"]>(schema);
      const checked = validate(result.content ?? {});
      if (checked.valid) pending.settle({ action: "accept", content: checked.data });
      else refuse(checked.errorMessage);
    }
    return true;
  }

  /** Shows a new or reloaded page the requests that still wait. */
  private resendElicitations(connection: Connection) {
    for (const { prompt } of this.pendingElicitations.values()) {
      this.sendToUsers(prompt, [connection]);
    }
  }

  /** Returns how many connections were sent the message. */
  private sendToUsers(message: object, connections = [...this.getConnections()]): number {
    const open = connections.filter(({ readyState }) => readyState === WebSocket.OPEN);
    const allowed = open.filter((connection) => this.mayAnswerElicitations(connection));
    for (const connection of allowed) connection.send(JSON.stringify(message));
    return allowed.length;
  }
}

export default {
  async fetch(request: Request, env: Cloudflare.Env) {
    return (await routeAgentRequest(request, env)) ?? new Response("Not found", { status: 404 });
  },
};
