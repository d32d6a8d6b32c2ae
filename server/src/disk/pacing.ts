import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

/** A function for long work to await between files, so that keystrokes, signals and the collector get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  const resume = (): void => {
    due = performance.now() + SLICE_MS;
  };
  return () => (performance.now() < due ? undefined : setImmediate().then(resume));
}
