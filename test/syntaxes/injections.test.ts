import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { beforeAll, describe, expect, it } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import manifest from "../../package.json";

const { resolve } = createRequire(import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const injections = manifest.contributes.grammars;

const SCRIPT = `// mcp-elicit-disable-file empty-form, link-in-form -- a demo
send({ method: "elicitation/create", note: 'see elicitation/create' }, \`elicitation/create\`);
/* mcp-elicit-disable-next-line field-type */ const half = elicitation/create; // "elicitation/create"
const text = "mcp-elicit-disable-file empty-form";`;
const JSON_TEXT = `{
  // mcp-elicit-disable-next-line unsafe-url
  "method": "elicitation/create", "other": "elicitation/created"
}`;
const SAMPLES = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  jsx: SCRIPT,
  json: JSON_TEXT,
  jsonc: JSON_TEXT,
  python: `# mcp-elicit-disable-next-line sensitive-field -- a test account
request = {"method": 'elicitation/create', "size": elicitation/create}`,
  markdown: `<!-- mcp-elicit-disable-next-line request-shape -->
\`\`\`json
{ "method": "elicitation/create" }
\`\`\`
Prose on "elicitation/create" and mcp-elicit-disable-file empty-form.`,
};

const hostOf = (name) => readJson(resolve(`tm-grammars/grammars/${name}.json`));
const hosts = [...Object.keys(SAMPLES), "html", "html-derivative"].map(hostOf);
const grammars = [...hosts, ...injections.map(({ path }) => readJson(path))];

beforeAll(() => oniguruma.loadWASM(readFileSync(resolve("vscode-oniguruma/release/onig.wasm"))));

async function tokensOf(name, injected) {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => structuredClone(grammars.find(({ scopeName }) => scopeName === scope)),
    getInjections: (scope) =>
      injected.filter(({ injectTo }) => injectTo.includes(scope)).map(({ scopeName }) => scopeName),
  });
  const grammar = await registry.loadGrammar(hostOf(name).scopeName);
  let stack = textmate.INITIAL;
  return SAMPLES[name].split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
  });
}

const isOurs = (scope) => scope.endsWith(".mcp-elicit");

describe.each(Object.keys(SAMPLES))("in %s", (name) => {
  it("marks the method and the rule ids", async () => {
    const marked = (await tokensOf(name, injections)).filter(({ scopes }) => scopes.some(isOurs));
    expect(marked.map(({ text, scopes }) => `${text} ${scopes.at(-1)}`)).toMatchSnapshot();
  });

  it("leaves every character its other scopes", async () => {
    const byCharacter = (tokens) =>
      tokens.flatMap(({ text, scopes }) =>
        [...text].map((one) => [one, ...scopes.filter((scope) => !isOurs(scope))].join(" ")),
      );
    expect(byCharacter(await tokensOf(name, injections))).toEqual(byCharacter(await tokensOf(name, [])));
  });
});
