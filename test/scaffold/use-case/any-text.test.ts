import fc from "fast-check";
import { expect, test } from "vitest";
import { understand } from "../../../server/src/scaffold/use-case";
import { LONGEST_USE_CASE } from "../../../server/src/scaffold/use-case/grammar";
import { expectValidPlan } from "./valid-plan";

const WORDS = [
  ..."ask for|needs|with|and|or|from|to|between|default|optional|one of|pick|whether|confirm|approve|the|max".split(
    "|",
  ),
  ..."name|email|date|dates|size|count|password|token|API key|card number|feedback|book|deploy|__proto__".split("|"),
  ..."string|int|boolean|0|1|5|-3|2.5|true|2030-02-31|a@b.co|https://example.com/x|を|と|から|選ぶ|入力|人数|任意".split(
    "|",
  ),
  ...[",", ",", ":", ";", "(", ")", "[]", "|", "/", "?", "=", "-", '"', "`", "${x}", "*/", "\n", "、", "。", "（", "□"],
];
const sentences = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", "")), { maxLength: 24, size: "max" })
  .map((words) => words.flat().join(""));

function expectRefusalOrPlan(text) {
  const result = understand(text);
  if (result.refused) expect(result.refused).toContain("as in");
  else expectValidPlan(result);
}

test("any run of the grammar's words gives a refusal or a valid plan", () => {
  fc.assert(fc.property(sentences, expectRefusalOrPlan), { seed: 4, numRuns: 500 });
});

test("any string gives a refusal or a valid plan", () => {
  const texts = fc.tuple(fc.constantFrom("", "ask for ", "a: "), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, (parts) => expectRefusalOrPlan(parts.join(""))),
    { seed: 4, numRuns: 300 },
  );
});

test.each(["(", "a: ", "a, ", "a or ", "1-", "int, ", "ask for ", "と", "a: int (", '"', "default ", ", optional"])(
  "the longest text of %j ends without exhausting the stack",
  (unit) => expectRefusalOrPlan(unit.repeat(LONGEST_USE_CASE).slice(0, LONGEST_USE_CASE)),
);

test("a longer text is refused unread", () => {
  expect(understand("name, ".repeat(1_000_000)).refused).toContain(`longer than ${LONGEST_USE_CASE} characters`);
});
