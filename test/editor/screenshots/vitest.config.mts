import { defineConfig } from "vitest/config";
import { SUITES } from "../../../scripts/suites.mjs";

const { needs: _, ...workbench } = SUITES.find(({ name }) => name === "workbench");

export default defineConfig({
  test: { ...workbench, testTimeout: 120_000, include: ["test/editor/screenshots/*.ts"] },
});
