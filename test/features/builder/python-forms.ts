import { schemaOf } from "./forms";

const TYPES = {
  text: "str",
  number: "float",
  integer: "int",
  boolean: "bool",
  choice: "str",
  "multi-choice": "list[str]",
};
const ARGUMENTS = {
  title: "title",
  description: "description",
  minimum: "ge",
  maximum: "le",
  minLength: "min_length",
  maxLength: "max_length",
};

/** The ways that people write a form in Python. Each comment is numbered, so that a test can tell that none is lost. */
export function pythonWriter(style) {
  let notes = 0;
  const note = (template) => (style.comments && notes++ % 3 === 0 ? template.replace("%", `# note ${notes},`) : "");
  const string = (value) =>
    style.singleQuotes ? `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'` : JSON.stringify(value);

  function bracketed([open, close], members, depth) {
    if (depth >= style.flatFrom || members.length === 0) return `${open}${members.join(", ")}${close}`;
    const line = `\n${style.indent.repeat(depth + 1)}`;
    const comma = (index) => (index < members.length - 1 || style.trailingCommas ? "," : "");
    const rows = members.map((member, index) => line + note(`%${line}`) + member + comma(index) + note("  %"));
    return `${open}${rows.join("")}\n${style.indent.repeat(depth)}${close}`;
  }

  function literal(value, depth = 0) {
    if (typeof value === "boolean") return value ? "True" : "False";
    if (typeof value !== "object") return typeof value === "string" ? string(value) : String(value);
    if (Array.isArray(value))
      return bracketed(
        "[]",
        value.map((item) => literal(item, depth + 1)),
        depth,
      );
    return bracketed(
      "{}",
      Object.entries(value).map(([key, inner]) => `${string(key)}: ${literal(inner, depth + 1)}`),
      depth,
    );
  }

  /** A field's attribute, type and the arguments of its `Field`, but for the default. */
  function partsOf(one, library) {
    const { type, default: preset, ...keywords } = schemaOf([one]).properties[one.name];
    const values = keywords.enum ?? keywords.items?.enum;
    const choice = library !== "mcp" && values?.length > 1 && `Literal[${values.map(string).join(", ")}]`;
    const rest = Object.entries(keywords).filter(([key]) => !(choice && /^(enum|items)$/.test(key)));
    const extras = rest.filter(([key]) => !ARGUMENTS[key]);
    const attribute = one.name.replace(/[ -]/, "_");
    return {
      attribute,
      type: choice ? (keywords.items ? `list[${choice}]` : choice) : TYPES[one.kind],
      settings: [
        ...(attribute === one.name ? [] : [`alias=${string(one.name)}`]),
        ...rest.flatMap(([key, value]) => (ARGUMENTS[key] ? `${ARGUMENTS[key]}=${literal(value)}` : [])),
        ...(extras.length > 0 ? [`json_schema_extra=${literal(Object.fromEntries(extras), 2)}`] : []),
      ],
      preset: preset === undefined ? !one.required && "default_factory=lambda: None" : `default=${literal(preset, 9)}`,
    };
  }

  const declared = (head, fields) =>
    `from typing import Annotated, Literal\nfrom pydantic import BaseModel, Field\n${head}${fields.map((field) => `\n${style.indent}${note(`%\n${style.indent}`)}${field}${note("  %")}`).join("")}`;
  const field = (settings) => `Field${bracketed("()", settings, 1)}`;
  const right = (preset) =>
    preset ? ` = ${/^default=[^[]/.test(preset) ? preset.slice("default=".length) : `Field(${preset})`}` : "";

  const model = (form, library) =>
    declared(
      "class Form(BaseModel):",
      form.map((one) => {
        const { attribute, type, settings, preset } = partsOf(one, library);
        return `${attribute}: ${type}${settings.length > 0 ? ` = ${field([...(preset ? [preset] : []), ...settings])}` : right(preset)}`;
      }),
    );

  const dataclass = (form) =>
    declared(
      "from dataclasses import dataclass\n@dataclass(kw_only=True)\nclass Form:",
      form.map((one) => {
        const { attribute, type, settings, preset } = partsOf(one, "fastmcp");
        return `${attribute}: ${settings.length > 0 ? `Annotated[${type}, ${field(settings)}]` : type}${right(preset)}`;
      }),
    );

  return { literal, model, dataclass };
}
