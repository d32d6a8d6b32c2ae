import type { Format } from "../protocol";

/** How to write a model's field so that one converter sends it in a shape that clients take. */
export interface FieldDialect {
  /** It takes `Literal[...]`. Where it does not, the options go in `json_schema_extra`. */
  readonly hasLiterals: boolean;
  /** What joins the type of a field that is `None` when it is left empty. */
  readonly none: "None" | "SkipJsonSchema" | "nothing";
  /** The formats that it takes as types of their own, with no further package. */
  readonly formats: readonly Format[];
  /** It leaves a list's `min_length` and `max_length` out of the schema. */
  readonly dropsListBounds?: boolean;
}

/** By library id. `pydantic` is a model's own `model_json_schema()`. */
export const FIELD_DIALECTS = {
  "mcp-1": { hasLiterals: false, none: "nothing", formats: [] },
  "mcp-2": { hasLiterals: true, none: "None", formats: ["date", "date-time", "uri"] },
  fastmcp: {
    hasLiterals: true,
    none: "SkipJsonSchema",
    formats: ["date", "date-time", "uri", "email"],
    dropsListBounds: true,
  },
  pydantic: { hasLiterals: true, none: "SkipJsonSchema", formats: ["date", "date-time", "uri"] },
} as const satisfies Record<string, FieldDialect>;
