import { getBrowser } from "./programs/browser.mjs";

/**
 * The test suites, fastest first. Each is a Vitest project, with `needs`: functions that find or install a program,
 * or throw a SetupError. The first suite takes every test file that no other one includes.
 */
export const SUITES = [
  { name: "core", include: ["test/**/*.test.ts"], needs: [] },
  { name: "browser", include: ["test/**/*.browser.test.ts"], needs: [getBrowser] },
];
