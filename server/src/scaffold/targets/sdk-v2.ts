import { anyRevisionHas, REVISIONS } from "../../spec/revisions";
import { paragraphs } from "../code";
import type { Target } from "../target";
import { pushed, TIMEOUT } from "../typescript/push";
import { roundTrip, SDK_V2 } from "../typescript/round-trip";
import { call, object } from "../typescript/syntax";
import { type Asking, type Dialect, serverFactory, writeFragment } from "../typescript/tool";
import type { Writer } from "../typescript/writer";

const dialect: Dialect = {
  serverModule: SDK_V2,
  ask: (writer, server) => (needsCompletionNotice(writer) ? pushedWithId(writer, server) : roundTrip(writer)),
  skeleton: (writer, tool) =>
    paragraphs(
      serverFactory(writer, SDK_V2, tool),
      `${writer.imported(`${SDK_V2}/stdio`, "serveStdio")}(createServer);`,
    ),
};

export const sdkV2: Target = {
  id: "sdk-v2",
  label: "TypeScript SDK v2",
  language: "typescript",
  extension: "ts",
  library: "sdk-v2",
  isDefault: true,
  modes: ["form", "url"],
  revisions: REVISIONS,
  isSuggestedBy: (has) => has(SDK_V2),
  isShownBy: ({ from }) => from === SDK_V2 || from.startsWith(`${SDK_V2}/`),
  write: (job) => writeFragment(job, dialect),
};

/** A round trip serves both eras, but hides the id that a revision with the completion notice needs. */
function needsCompletionNotice({ job: { link, revisions, site } }: Writer): boolean {
  return link !== undefined && !anyRevisionHas(revisions, "round-trip") && !site.handler?.asks;
}

function pushedWithId(writer: Writer, server: string | undefined): Asking {
  const context = writer.context("ctx", writer.importedType(SDK_V2, "ServerContext"));
  const options = object([`relatedRequestId: ${context}.mcpReq.id`, `signal: ${context}.mcpReq.signal`, TIMEOUT]);
  return pushed(writer, {
    context,
    resultType: writer.importedType(SDK_V2, "ElicitResult"),
    validates: true,
    server: server && (writer.job.site.server?.isLowLevel ? server : `${server}.server`),
    send: (params) => call(`${context}.mcpReq.elicitInput`, params, options),
  });
}
