import type { Mode } from "./protocol";

/**
 * `push` sends the request and awaits the reply. `round-trip` returns the question, and the handler runs again.
 * `error` throws it inside a -32042 error. `unknown` is a literal that nothing in sight sends.
 */
export type Delivery = "push" | "round-trip" | "error" | "unknown";

/** One spelling of "ask the user". */
export interface Api {
  /** What `list` prints. */
  readonly id: string;
  readonly delivery: Delivery;
  /** The modes that it can send, where that is not both. */
  readonly modes?: readonly Mode[];
  /** It takes a Zod object or a model class, and converts it to JSON Schema itself. */
  readonly convertsSchemas?: boolean;
  /** It checks accepted content against the schema as written, stripped keywords included. */
  readonly validatesContent?: boolean;
}

export const LITERAL: Api = { id: "literal", delivery: "unknown" };
