import { meaningOf } from "../words";
import { isPlainTask } from "./implied";
import { cut, pattern } from "./text";

const N = String.raw`[$€£¥]?(?:\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,6})?|one|two|three|four|five|six|seven|eight|nine|ten)`;
const RANGE = `between ${N} and ${N}|(?:from )?${N}(?: ?[-–] ?| to )${N}|(?:up to|at least|at most|no more than) ${N}`;
const OPTIONS = `${N}(?:, ${N}){0,9},? or ${N}`;
const COUNTED = "(?!this|unless|across|plus)[a-z-]{3,30}s|people|children|[kmg]b|kg|[ck]m|yen";
const QUANTITY = pattern` (?:(?:for|by|to|of|into) |and (?:for )?)?(?:(${RANGE})|(${OPTIONS}))(?: (${COUNTED}))?(?=$|,| (?:and|for|with|to|by|from|in|at|on) )`;
const UNITS: readonly (readonly [RegExp, string])[] = [
  [/^(?:second|minute|hour|day|week|month|year)s$/i, "duration"],
  [/^(?:dollars|euros|yen)$/i, "amount"],
  [/^degrees$/i, "temperature"],
  [/^[kmg]b$/i, "size"],
  [/^kg$/i, "weight"],
  [/^(?:[ck]m|miles|meters)$/i, "distance"],
];
const MOST_QUANTITIES = 4;

/** Takes "for 2 to 4 guests" and "by up to 30 days" out of a task, each as the member of a list that it stands for. */
export function takeQuantities(clause: string): { rest: string; details: string[] } {
  const details: string[] = [];
  let rest = clause;
  while (details.length < MOST_QUANTITIES) {
    const quantity = cut(rest, QUANTITY);
    if (!quantity || !isPlainTask(quantity.before) || / (?:to|for|of|in|at) an? /i.test(quantity.before)) break;
    const [, range, options = "", noun = ""] = QUANTITY.exec(quantity.found) ?? [];
    const object = quantity.before.replace(/^\S+ ?(?:(?:an?|the|their|my) )?/i, "");
    const name = nameOf(noun, object, quantity.found);
    if (!name) break;
    details.push(`${name} (${range ?? options})`);
    const task = object ? quantity.before : `${quantity.before} the ${name.startsWith("amount") ? "amount" : noun}`;
    rest = `${task}${quantity.after.startsWith(",") ? "" : " "}${quantity.after}`.trim();
  }
  return { rest, details };
}

function nameOf(noun: string, object: string, quantity: string): string | undefined {
  const measure = UNITS.find(([unit]) => unit.test(noun))?.[1];
  if (noun && !measure) {
    if (/^char/i.test(noun)) return undefined;
    return meaningOf(noun)?.kind === "integer" ? noun : `number of ${noun}`;
  }
  const kind = meaningOf(object)?.kind;
  const name =
    kind === "integer" || kind === "number" ? object : (measure ?? (/[$€£¥]/.test(quantity) ? "amount" : ""));
  return name && noun && measure !== "temperature" ? `${name} in ${noun}` : name || undefined;
}
