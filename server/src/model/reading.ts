import type { Request } from "./request";
import type { Span } from "./span";

/** All that a language found in one file. */
export interface Reading {
  /** In source order. */
  readonly requests: readonly Request[];
  readonly limits: readonly LimitReached[];
  /** The exports that ask with a caller's schema, so that a file which imports one may ask too. */
  readonly exportedWrappers?: readonly string[];
}

export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  nesting: 200,
  fields: 2_000,
  options: 10_000,
} as const;

export interface LimitReached {
  readonly at: Span;
  /** A parser's stack overflow counts as `nesting`. */
  readonly limit: keyof typeof LIMITS;
}
