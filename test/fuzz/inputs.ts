import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileTypeOf } from "../../server/src/languages/file-types";

// An input is `{ files, settings }`. Paths are relative, since both Vitest and `npm run fuzz` run in the project's root.

export function examples() {
  return readdirSync("examples", { withFileTypes: true })
    .flatMap(({ name }) =>
      name === "mistakes" ? readdirSync("examples/mistakes").map((one) => `${name}/${one}`) : name,
    )
    .filter((name) => fileTypeOf(name))
    .map((name) => ({ files: { [name]: readFileSync(join("examples", name), "utf8") }, settings: {} }))
    .filter(({ files }) => /requestedSchema|elicit\w*\(/.test(Object.values(files)[0]));
}

/** Each wrong and right example in the rule pages. */
export function ruleExamples() {
  return readdirSync("docs/rules").flatMap((name) => {
    const page = readFileSync(join("docs/rules", name), "utf8");
    const settings = JSON.parse(/<!-- settings: (.*) -->/.exec(page)?.[1] ?? "{}");
    return [...page.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)]
      .map(([, info, code]) => ({ files: { [`example.${info === "python" ? "py" : info}`]: code }, settings }))
      .filter(({ files }) => fileTypeOf(Object.keys(files)[0]));
  });
}

/**
 * The small projects that tests opened while `RECORD_INPUTS` named this file. Property tests open thousands that are
 * alike, so one is kept only if it has a pair of words that no shorter one has.
 */
export function recorded(path) {
  const lines = [...new Set(readFileSync(path, "utf8").split("\n"))].filter((line) => line && line.length < 3000);
  const seen = new Set();
  const isNovel = (line) => {
    const known = seen.size;
    const words = line.replaceAll(/\\./g, " ").match(/[a-z]{2,}/gi);
    for (const [index, word] of words.entries()) seen.add(`${words[index - 1]} ${word}`);
    return seen.size > known;
  };
  return lines
    .sort((a, b) => a.length - b.length)
    .filter(isNovel)
    .map((line) => JSON.parse(line));
}
