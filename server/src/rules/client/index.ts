import type { Rule } from "../rule";
import { capabilityMismatch } from "./capability-mismatch";
import { handlerPlacement } from "./handler-placement";
import { noConsent } from "./no-consent";
import { stubHandler } from "./stub-handler";

export const CLIENT_RULES: readonly Rule[] = [capabilityMismatch, handlerPlacement, noConsent, stubHandler];
