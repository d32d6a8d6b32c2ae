import type { Rule } from "../rule";

export const CLIENT_RULES: readonly Rule[] = [];
