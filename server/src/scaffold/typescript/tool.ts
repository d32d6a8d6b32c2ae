import { indented, lines, paragraphs } from "../code";
import type { Job, Written } from "../target";
import { block, camelCase, literal, string, template, when } from "./syntax";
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
  const { isEmpty, handler, dispatch, server } = job.site;
  const tool = (on: string): string => registration(writer, on, dialect.ask(writer, on));
  if (handler) return writer.finish(dialect.ask(writer, server?.expression).code);
  if (dispatch) return writer.finish(branch(writer, dispatch.calledName, dialect.ask(writer, server?.expression)));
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

function registration(writer: Writer, server: string, asking: Asking): string {
  const { toolName, toolDescription } = writer.job;
  const handler = block(`async (${asking.context}) =>`, newToolBody(writer, asking));
  const args = [string(toolName), literal({ description: toolDescription }), handler];
  return lines(`${server}.registerTool(`, indented(args.map((one) => `${one},`)), ");");
}

function branch(writer: Writer, calledName: string, asking: Asking): string {
  const { toolName: name, toolDescription: description } = writer.job;
  writer.need({ listing: literal({ name, description, inputSchema: { type: "object" } }) });
  return when(`${calledName} === ${string(name)}`, newToolBody(writer, asking));
}

/** A new tool has no work of its own yet, so it replies with what it learnt. */
function newToolBody(writer: Writer, { code, answers }: Asking): string {
  const { consented } = writer.wording;
  const json = `JSON.stringify(${answers})`;
  const afterLink = answers ? template(`${consented} `, { expression: json }) : string(consented);
  return paragraphs(code, writer.reply(writer.job.link ? afterLink : json));
}
