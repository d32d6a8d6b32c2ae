import { handlersOf, modesOf } from "../../model/client/client";
import { conductOf } from "../../model/client/conduct";
import type { Rule } from "../rule";

export const noConsent: Rule = {
  id: "no-consent",
  severity: "warning",
  summary: "A client's handler accepts, or opens the URL, without asking the user.",
  *client(client, { isTestFile }) {
    for (const handler of isTestFile ? [] : handlersOf(client)) {
      const conducts = modesOf(handler, client).map((mode) => conductOf(handler, mode));
      if (conducts.some(({ asserts }) => asserts)) continue;
      const [accept, ...others] = conducts.flatMap(({ unaskedAccepts }) => unaskedAccepts);
      const [visit] = conducts.flatMap(({ unaskedVisits }) => unaskedVisits);
      if (accept) {
        yield {
          at: accept,
          message: `This accepts without asking anyone, and the server takes it for the user's consent. Ask the user, or return "decline".`,
          related: others.filter((at) => at !== accept).map((at) => ({ at, message: "Also accepted here" })),
        };
      }
      if (visit) {
        yield {
          at: visit,
          message:
            "This visits the server's URL before the user has agreed to it. Show the whole URL, and open it only after a yes.",
        };
      }
    }
  },
};
