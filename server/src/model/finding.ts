import type { RuleId } from "../spec/rule-ids";
import type { Intent } from "./intent";
import type { Span } from "./span";

export type Severity = "error" | "warning" | "info";

export interface Finding {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly at: Span;
  /** Plain text: what will happen, then what to do. */
  readonly message: string;
  readonly related: readonly Related[];
  /** The `nameAt` of each request that causes it. */
  readonly senders: readonly Span[];
  /** The best one first. */
  readonly fixes: readonly Fix[];
}

export interface Related {
  readonly at: Span;
  readonly message: string;
}

export interface Fix {
  readonly title: string;
  /** A working request sends the same as before, or a refused one now works with the same fields. */
  readonly safe: boolean;
  readonly intents: readonly Intent[];
}
