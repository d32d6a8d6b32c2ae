import { type Quote, stringLiteral } from "../../text-style";

export function scalarOf(value: string | number | boolean | null, quote: Quote = '"'): string {
  if (typeof value === "string") return stringLiteral(value, quote);
  if (typeof value === "number") return String(value);
  return value === null ? "None" : value ? "True" : "False";
}
