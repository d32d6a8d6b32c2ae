import type { Check } from "../../features/check";
import type { Run } from "../run";
import { github } from "./github";
import { json } from "./json";
import { sarif } from "./sarif";
import { text } from "./text";

export const FORMATS = { text, json, sarif, github } satisfies Record<string, (check: Check, run: Run) => string>;
export type FormatName = keyof typeof FORMATS;
