import { get, lacks } from "../../model/value";
import { flowFix } from "../fixes";
import type { Rule } from "../rule";

export const unroutableRequest: Rule = {
  id: "unroutable-request",
  severity: "warning",
  summary: "A pushed request that the transport cannot carry to the user.",
  *request({ delivery, transport, api, options, wrapper, sentByClient, at, nameAt }) {
    const isReportedInWrapper = wrapper?.sendsAt.file === at.file;
    if (delivery !== "push" || sentByClient || isReportedInWrapper) return;
    const lacksOption = api.takesRequestId && (!options || lacks(options, "relatedRequestId"));
    const missingId = lacksOption ? "relatedRequestId" : api.missingRequestId;
    if (transport === "stateless") {
      yield {
        at: nameAt,
        message:
          "A stateless transport cannot carry a pushed request and its answer, so the user is never asked. Return the question as an input request, or keep sessions.",
      };
    } else if (transport === "json" && (api.isTiedToCall || get(options, "relatedRequestId"))) {
      yield {
        at: nameAt,
        message:
          "With enableJsonResponse, a request that is tied to a call has no stream to travel on, so it is dropped and times out. Turn that option off.",
      };
    } else if (transport === "session" && missingId) {
      yield {
        at: nameAt,
        severity: "info",
        message: `With no ${missingId}, this reaches the user only while the client holds a GET stream open, and otherwise hangs until it times out. Pass the id of the call being handled.`,
        fixes: flowFix("Pass the request id", wrapper?.sendsAt ?? at, { kind: "pass-request-id" }),
      };
    }
  },
};
