import type { Rule } from "../rule";
import { choiceShape } from "./choice-shape";
import { clientCompat } from "./client-compat";
import { duplicateField } from "./duplicate-field";
import { emptyForm } from "./empty-form";
import { fieldType } from "./field-type";
import { impossibleConstraint } from "./impossible-constraint";
import { invalidDefault } from "./invalid-default";
import { missingDescription } from "./missing-description";
import { nestedField } from "./nested-field";
import { requestShape } from "./request-shape";
import { revisionFeature } from "./revision-feature";
import { unconvertibleSchema } from "./unconvertible-schema";
import { unknownFormat } from "./unknown-format";
import { unknownRequired } from "./unknown-required";
import { unsupportedKeyword } from "./unsupported-keyword";

export const REQUEST_RULES: readonly Rule[] = [
  requestShape,
  unconvertibleSchema,
  nestedField,
  fieldType,
  choiceShape,
  unknownFormat,
  unsupportedKeyword,
  unknownRequired,
  invalidDefault,
  impossibleConstraint,
  duplicateField,
  missingDescription,
  emptyForm,
  revisionFeature,
  clientCompat,
];
