import type { Rule } from "../rule";

export const SAFETY_RULES: readonly Rule[] = [];
