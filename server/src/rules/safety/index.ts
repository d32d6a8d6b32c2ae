import type { Rule } from "../rule";
import { linkInForm } from "./link-in-form";
import { sensitiveField } from "./sensitive-field";
import { unsafeUrl } from "./unsafe-url";

export const SAFETY_RULES: readonly Rule[] = [sensitiveField, linkInForm, unsafeUrl];
