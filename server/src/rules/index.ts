import { inputLimit } from "./analysis/input-limit";
import { unusedSuppression } from "./analysis/unused-suppression";
import { ANSWER_RULES } from "./answer";
import { CLIENT_RULES } from "./client";
import { DELIVERY_RULES } from "./delivery";
import { REQUEST_RULES } from "./request";
import type { Rule } from "./rule";
import { SAFETY_RULES } from "./safety";

export const RULES: readonly Rule[] = [
  ...REQUEST_RULES,
  ...SAFETY_RULES,
  ...ANSWER_RULES,
  ...DELIVERY_RULES,
  ...CLIENT_RULES,
  inputLimit,
  unusedSuppression,
];
