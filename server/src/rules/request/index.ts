import type { Rule } from "../rule";

export const REQUEST_RULES: readonly Rule[] = [];
