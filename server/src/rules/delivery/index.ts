import type { Rule } from "../rule";
import { legacyPush } from "./legacy-push";
import { shortTimeout } from "./short-timeout";
import { unroutableRequest } from "./unroutable-request";
import { wrongDirection } from "./wrong-direction";

export const DELIVERY_RULES: readonly Rule[] = [wrongDirection, legacyPush, unroutableRequest, shortTimeout];
