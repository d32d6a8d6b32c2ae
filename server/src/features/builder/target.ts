import type { Form } from "../../model/form";
import type { Request } from "../../model/request";

/** A form, with the request that sends it unless it is a bare schema. */
export interface EditTarget {
  readonly form: Form;
  readonly request?: Request;
}
