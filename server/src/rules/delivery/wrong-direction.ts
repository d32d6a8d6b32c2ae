import type { Rule } from "../rule";

export const wrongDirection: Rule = {
  id: "wrong-direction",
  severity: "error",
  summary: "A client sends an elicitation request, which only servers may do.",
  *request({ sentByClient, wrapper, nameAt }) {
    if (!sentByClient || wrapper) return;
    yield {
      at: nameAt,
      message:
        'Only servers ask, so the server answers this with "Method not found". Ask from a tool on the server, and give the client a handler that shows the question.',
    };
  },
};
