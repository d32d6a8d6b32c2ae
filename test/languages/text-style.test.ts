import fc from "fast-check";
import { expect, test } from "vitest";
import { stringLiteral, styleOf } from "../../server/src/languages/text-style";

const styleIn = (text) => styleOf({ path: "/a.ts", text, language: "typescript", extension: "ts" });

test("an empty file gets the commonest style", () => {
  expect(styleIn("")).toEqual({ eol: "\n", indent: "  ", quote: '"', semicolons: true, trailingCommas: true });
});

test("a file's own habits are followed, whatever its comments look like", () => {
  const text = "/**\r\n * Hi\r\n */\r\nimport a from 'a'\r\nconst b = {\r\n\tc: 'd'\r\n}\r\n";
  expect(styleIn(text)).toEqual({ eol: "\r\n", indent: "\t", quote: "'", semicolons: false, trailingCommas: false });
});

test("any string reads back as itself", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "'", '"', "\\", "\n", "\u2028", "`", "😀") });
  fc.assert(
    fc.property(text, fc.constantFrom("'", '"'), (value, quote) => {
      expect(new Function(`return ${stringLiteral(value, quote)}`)()).toBe(value);
    }),
    { seed: 1 },
  );
});
