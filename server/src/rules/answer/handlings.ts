import type { Fix } from "../../model/finding";
import { handlingFor } from "../../model/flow/change";
import type { Flow, Handling } from "../../model/flow/flow";
import { tracesOf } from "../../model/flow/uses";
import type { Request } from "../../model/request";
import type { Span } from "../../model/span";
import { asString } from "../../model/value";
import { flowFix } from "../fixes";
import type { Report } from "../rule";

/** Makes a rule's `request` from a judgement of one function that leads to the request. */
export function eachHandling(
  judge: (handling: Handling, flow: Flow, request: Request) => Report | undefined,
): (request: Request) => Report[] {
  return (request) => {
    const { flow } = request;
    return flow?.handlings.flatMap((handling) => judge(handling, flow, request) ?? []) ?? [];
  };
}

/** Where the code gets the result: the library's call or, in a round trip, the first read under the request's key. */
export function receivedAt(request: Request, handling: Handling): Span | undefined {
  if (request.delivery === "push") return request.wrapper?.sendsAt ?? request.at;
  const key = asString(request.key);
  return tracesOf(handling)
    .flatMap((trace) => trace.keyReads)
    .find(({ name }) => name === key)?.at;
}

export function handlingFix(handling: Handling, request: Request): Fix[] {
  const title = "Handle accept, decline and cancel";
  if (request.delivery === "round-trip")
    return flowFix(title, receivedAt(request, handling), { kind: "stop-on-refusal" });
  const handsResultOn = handling.traces.decline.given?.get("action") === '"decline"';
  const at = handsResultOn ? handling.callAt : receivedAt(request, handling);
  return flowFix(title, at, handlingFor(request));
}
