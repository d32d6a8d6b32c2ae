import { expect, test, vi } from "vitest";
import { remembered } from "../../server/src/model/remembered";

test("a text is judged once, even where the verdict is nothing", () => {
  const judge = vi.fn((text) => (text === "__proto__" ? text.length : undefined));
  const recall = remembered(judge);
  expect(["a", "__proto__", "a", "__proto__"].map(recall)).toEqual([undefined, 9, undefined, 9]);
  expect(judge).toHaveBeenCalledTimes(2);
});

test("what is remembered is bounded, in number and in length", () => {
  const judge = vi.fn((text) => text.length);
  const recall = remembered(judge);
  const long = "x".repeat(10_000);
  for (const text of ["first", long, long, ...Array.from({ length: 10_000 }, (_, index) => `${index}`), "first"])
    recall(text);
  expect(judge).toHaveBeenCalledTimes(10_004);
});
