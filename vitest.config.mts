import { defineConfig } from "vitest/config";
import { SUITES } from "./scripts/suites.mjs";

const projects = SUITES.map(({ needs: _, ...suite }, index) => ({
  test: {
    exclude: ["**/node_modules/**", ...SUITES.slice(index + 1).flatMap((later) => later.include)],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    sequence: { groupOrder: index },
    ...suite,
  },
}));

export default defineConfig({ test: { projects } });
