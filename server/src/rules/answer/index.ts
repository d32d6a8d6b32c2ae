import type { Rule } from "../rule";

export const ANSWER_RULES: readonly Rule[] = [];
