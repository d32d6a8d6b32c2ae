import { formattedString, scalarOf } from "../../languages/python/spelling/values";
import type { TemplatePart } from "../../languages/text-style";
import { capitalized } from "../../model/names";
import { wordsOf } from "../../model/words";
import { type Code, indented, lines } from "../code";

export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return scalarOf(value);
  if (!value) return scalarOf(null);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${entries.map(([key, part]) => `${literal(key)}: ${literal(part)}`).join(", ")}}`;
}

export function template(...parts: readonly TemplatePart[]): string {
  return formattedString(parts);
}

export function docstring(text: string): string {
  const written = literal(text);
  return written.includes("\\") ? written : `""${written}""`;
}

export function block(head: string, ...body: readonly Code[]): string {
  return lines(`${head}:`, indented(body, "    "));
}

export function when(condition: string | undefined, ...body: readonly Code[]): string {
  return condition ? block(`if ${condition}`, ...body) : lines(...body);
}

/** Top-level statements stand two blank lines apart. */
export function sections(...parts: readonly Code[]): string {
  return parts
    .map((part) => lines(part))
    .filter(Boolean)
    .join("\n\n\n");
}

export function pascalCase(name: string): string {
  return wordsOf(name).map(capitalized).join("");
}
