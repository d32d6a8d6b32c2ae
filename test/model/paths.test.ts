import { expect, test } from "vitest";
import { foldersAbove, isTestFile, normalizePath } from "../../server/src/model/paths";

test("a Windows path has one spelling, whatever its slashes and drive-letter case", () => {
  expect(["C:\\app\\a.ts", "c:/app/a.ts", "C:/app\\a.ts"].map(normalizePath)).toEqual(Array(3).fill("c:/app/a.ts"));
  expect(normalizePath("/app/odd\\name.ts")).toBe("/app/odd\\name.ts");
});

test("the folders above a path end at its root", () => {
  expect(foldersAbove("/app/src/a.ts")).toEqual(["/app/src", "/app", "/"]);
  expect(foldersAbove("c:/app/a.ts")).toEqual(["c:/app", "c:"]);
});

test("a component's stories hold made-up requests, as its tests do", () => {
  expect(["form.stories.tsx", "form.test.ts", "stories.ts"].map(isTestFile)).toEqual([true, true, false]);
});
