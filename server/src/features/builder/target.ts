import type { Form } from "../../model/form";
import type { Request } from "../../model/request";
import type { Sharing } from "./sharing";

/** A form, with the request that sends it unless it is a bare schema. */
export interface EditTarget {
  readonly form: Form;
  readonly request?: Request;
  /** Without it, all that other code can reach counts as shared. */
  readonly isShared?: Sharing;
}
