import fc from "fast-check";
import { expect, test } from "vitest";
import { changeBetween } from "../../server/src/languages/text-change";

const run = fc.tuple(fc.constantFrom("a", "b"), fc.nat(700)).map(([letter, length]) => letter.repeat(length));

test("the stretch turns one text into the other, and is no longer than the edit", () => {
  const property = fc.property(run, run, run, run, (head, removed, inserted, tail) => {
    const [before, after] = [head + removed + tail, head + inserted + tail];
    const { start, oldEnd, newEnd } = changeBetween(before, after);
    expect(before.slice(0, start) + after.slice(start, newEnd) + before.slice(oldEnd)).toBe(after);
    expect(Math.min(oldEnd, newEnd)).toBeGreaterThanOrEqual(start);
    expect(oldEnd - start).toBeLessThanOrEqual(removed.length);
  });
  fc.assert(property, { seed: 1 });
});
