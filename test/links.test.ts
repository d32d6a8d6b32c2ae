import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const pagesIn = (folder, options = {}) =>
  readdirSync(folder, options)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

// The examples are not walked, since their `node_modules` may be installed.
const PAGES = [
  ...[".", "examples", "examples/cloudflare-client"].flatMap((folder) => pagesIn(folder)),
  ...["docs", "client/media"].flatMap((folder) => pagesIn(folder, { recursive: true })),
];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^(`{3,})[\s\S]*?^\1$/gm, "");

/** As GitHub and VS Code name them. */
const anchorsIn = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const links = PAGES.flatMap((page) =>
  Array.from(
    proseOf(page)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!\w+:)([^)\s]+)\)/g),
    ([, target]) => ({ page, target }),
  ),
);

function resolves({ page, target }) {
  const [path, anchor] = target.split("#");
  const file = path ? join(dirname(page), path) : page;
  return existsSync(file) && (anchor === undefined || anchorsIn(file).includes(anchor));
}

test("every relative link leads to a file, and every anchor to a heading", () => {
  expect(links).not.toEqual([]);
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});
