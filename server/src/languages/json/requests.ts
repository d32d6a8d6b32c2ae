import type { Request } from "../../model/request";
import { asString, get, type Value } from "../../model/value";
import { LITERAL } from "../../spec/apis";
import { METHOD } from "../../spec/protocol";

export function requestsIn(value: Value | undefined): Request[] {
  if (value?.kind === "list") return value.items.flatMap(requestsIn);
  if (value?.kind !== "record") return [];
  const params = asString(get(value, "method")) === METHOD ? get(value, "params") : undefined;
  if (!params) return value.entries.flatMap((entry) => requestsIn(entry.value));
  const nameAt = value.entries[0]?.keyAt ?? value.at;
  return [{ at: value.at, nameAt, api: LITERAL, delivery: "unknown", params, refusals: [] }];
}
