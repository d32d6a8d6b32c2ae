import type { Rule } from "../rule";

export const DELIVERY_RULES: readonly Rule[] = [];
