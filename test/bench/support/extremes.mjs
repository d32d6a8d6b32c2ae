import { markdownText, pythonServerText, requestText, serverText, times } from "./inputs.mjs";

const MB = 1024 * 1024;

const request = (properties) =>
  `{ "message": "Hi", "requestedSchema": { "type": "object", "properties": { ${properties} } } }`;
const listOf = (count, item) => times(count, item).join(", ");

/** Valid as JSON, as TypeScript and as Python. */
const PAST_A_LIMIT = {
  size: request(`"a": { "type": "string", "title": "${"a".repeat(5 * MB)}" }`),
  nesting: request(`"a": ${"[".repeat(250)}${"]".repeat(250)}`),
  "deep nesting": request(`"a": ${"[".repeat(20_000)}${"]".repeat(20_000)}`),
  fields: request(listOf(2001, (index) => `"a${index}": { "type": "string" }`)),
  options: request(`"a": { "type": "string", "enum": [${listOf(10_001, (index) => `"a${index}"`)}] }`),
};

const SENDERS = {
  ts: (params) => `server.elicitInput(${params});\n`,
  py: (params) => `request = { "method": "elicitation/create", "params": ${params} }\n`,
  json: (params) => params,
  md: (params) => `\`\`\`json\n${params}\n\`\`\`\n`,
};

const IDS = `ids = [${"1,".repeat(20_000)}]\n`;

/** `{ name: text }`, each past one limit. */
export const pastLimits = () => ({
  ...Object.fromEntries(
    Object.entries(PAST_A_LIMIT).flatMap(([limit, params]) =>
      Object.entries(SENDERS).map(([extension, sending]) => [`${limit}.${extension}`, sending(params)]),
    ),
  ),
  "steps.ts": `const ${IDS}${SENDERS.ts("{ ids }").repeat(50)}`,
  "steps.py": IDS + SENDERS.py('{ "message": "Hi", "ids": ids }').repeat(50),
});

/** The text that `textOf(count)` makes, with the count that brings it to about 4.9 MB. */
const largest = (textOf) => textOf(Math.floor((4.85 * MB) / (textOf(1000).length / 1000)));

/** `{ name: text }`, each just within the limit on size, and full of requests or of tokens. */
export const largestFiles = () => ({
  "large.ts": largest(serverText),
  "large.py": largest(pythonServerText),
  "large.json": largest((count) => `[${listOf(count, () => requestText(20))}]`),
  "large.md": largest(markdownText),
  "dense.json": `[${requestText(1)}, ${"1,".repeat(2.4 * MB)} 1]`,
});
