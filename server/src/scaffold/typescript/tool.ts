import { indented, lines, paragraphs } from "../code";
import type { Job, Written } from "../target";
import { block, camelCase, literal, string, template } from "./syntax";
import { Writer } from "./writer";

/** The statements that ask, and return early unless the user went ahead. */
export interface Asking {
  readonly code: string;
  /** The handler's context parameter. */
  readonly context: string;
  /** The variable that holds the form's answers afterwards. */
  readonly answers?: string;
}

/** What a TypeScript target supplies. Each part is given the expression for the server, where one is in scope. */
export interface Dialect {
  /** The module that exports `McpServer`. */
  readonly serverModule: string;
  ask(writer: Writer, server: string | undefined): Asking;
  /** A whole server, around the tool that `tool` writes for it. */
  skeleton(writer: Writer, tool: (server: string) => string): string;
}

/** As much as the site lacks: the asking alone, a tool around it, a function around that, or a whole server. */
export function writeFragment(job: Job, dialect: Dialect): Written {
  const writer = new Writer(job);
  const { isEmpty, handler, server } = job.site;
  const tool = (on: string): string => registration(writer, on, dialect.ask(writer, on));
  if (handler) return writer.finish(dialect.ask(writer, server?.expression).code);
  if (isEmpty) return writer.finish(dialect.skeleton(writer, tool));
  if (server) return writer.finish(tool(server.expression));
  const name = writer.topLevel(camelCase("register", job.toolName));
  const type = writer.importedType(dialect.serverModule, "McpServer");
  writer.note(`No server is in scope, so ${name}(server) registers the tool. Call it with yours.`);
  return writer.finish(block(`export function ${name}(server: ${type}): void`, tool("server")));
}

export function newServer(writer: Writer, serverModule: string): string {
  const name = writer.job.toolName.replaceAll("_", "-");
  return `new ${writer.imported(serverModule, "McpServer")}(${literal({ name, version: "1.0.0" })})`;
}

/** SDK v2 makes a server for each connection or request. */
export function serverFactory(writer: Writer, serverModule: string, tool: (server: string) => string): string {
  return block(
    `function createServer(): ${writer.imported(serverModule, "McpServer")}`,
    paragraphs(`const server = ${newServer(writer, serverModule)};`, tool("server"), "return server;"),
  );
}

function registration(writer: Writer, server: string, { code, context, answers }: Asking): string {
  const { toolName, toolDescription, link } = writer.job;
  const { consented } = writer.wording;
  const json = `JSON.stringify(${answers})`;
  const text = !link ? json : answers ? template(`${consented} `, { expression: json }) : string(consented);
  const handler = block(`async (${context}) =>`, paragraphs(code, writer.reply(text)));
  const args = [string(toolName), literal({ description: toolDescription }), handler];
  return lines(`${server}.registerTool(`, indented(args.map((one) => `${one},`)), ");");
}
