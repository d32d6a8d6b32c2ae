import { times } from "./inputs.mjs";

const WRAPPER = `import type { Server } from "@modelcontextprotocol/sdk/server/index.js";

export function ask(server: Server, message: string, requestedSchema) {
  return server.elicitInput({ message, requestedSchema });
}
`;

const SCHEMA = `{
    type: "object",
    properties: { boxes: { type: "integer", minimum: 9, maximum: 1, description: "How many boxes" } },
  }`;

const helpers = (index) =>
  times(
    12,
    (step) => `
export function total${index}_${step}(rows: { price: number; count: number }[]): number {
  const kept = rows.filter((row) => row.count > ${step});
  return kept.reduce((sum, row) => sum + row.price * row.count, 0);
}`,
  ).join("\n");

const asking = (index, header, call) => `${header}

export async function order(server) {
  const result = await ${call};
  return result.action === "accept" ? result.content?.boxes : undefined;
}
${helpers(index)}`;

const pathOf = (index, kind) => `src/part${Math.floor(index / 50)}/${kind}${index}.ts`;

function fileAt(index) {
  if (index % 100 === 0) {
    const header = 'import "@modelcontextprotocol/sdk/server/index.js";';
    const call = `server.elicitInput({ message: "How many?", requestedSchema: ${SCHEMA} })`;
    return [pathOf(index, "asks"), asking(index, header, call)];
  }
  if (index % 100 === 50) {
    return [
      pathOf(index, "asks"),
      asking(index, 'import { ask } from "../ask.js";', `ask(server, "How many?", ${SCHEMA})`),
    ];
  }
  const header = `import "./${index % 50 === 1 ? "asks" : "plain"}${index - 1}.js";`;
  return [pathOf(index, "plain"), `${header}\n${helpers(index)}`];
}

/** `{ name: text }`. The 2% named `asks*` each make one faulty request, half of them through an imported wrapper. */
export const repositoryFiles = (count) => ({ "src/ask.ts": WRAPPER, ...Object.fromEntries(times(count, fileAt)) });
