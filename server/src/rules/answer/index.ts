import type { Rule } from "../rule";
import { answerIgnored } from "./answer-ignored";
import { answerLost } from "./answer-lost";
import { declineLoop } from "./decline-loop";
import { failOpen } from "./fail-open";
import { inputKeyMismatch } from "./input-key-mismatch";
import { inputNotReturned } from "./input-not-returned";
import { uncheckedAction } from "./unchecked-action";
import { unguardedContent } from "./unguarded-content";
import { unknownAction } from "./unknown-action";
import { unknownField } from "./unknown-field";

export const ANSWER_RULES: readonly Rule[] = [
  uncheckedAction,
  unguardedContent,
  unknownAction,
  answerIgnored,
  failOpen,
  unknownField,
  declineLoop,
  answerLost,
  inputNotReturned,
  inputKeyMismatch,
];
