function sketchField({ name, kind, format, required, options, min, max, default: value }) {
  const values = options?.map((option) => option.value).join("|");
  const type = kind === "choice" ? values : kind === "multi-choice" ? `[${values}]` : (format ?? kind);
  const bounds = min === undefined && max === undefined ? "" : ` ${min ?? ""}..${max ?? ""}`;
  return `${name}${required ? "" : "?"}: ${type}${bounds}${value === undefined ? "" : ` = ${value}`}`;
}

/** A plan on one line: its fields, then what goes to the link, then what was unused. */
export function sketch(plan) {
  if (plan.refused) return "refused";
  const link = plan.link ? [`${plan.link.purpose}(${plan.link.items.join(", ")})`] : [];
  const unused = plan.unused.length > 0 ? [`unused(${plan.unused.join(", ")})`] : [];
  return [...(plan.form?.fields.map(sketchField) ?? []), ...link, ...unused].join("; ");
}
