import { packageOf } from "../../languages/python/spelling/modules";
import { FIELD_DIALECTS } from "../../spec/python/dialects";
import { pushForm, pushLink } from "../python/push";
import { type Dialect, writeFragment } from "../python/tool";
import type { Target } from "../target";

const dialect: Dialect = {
  server: "fastmcp",
  serverClass: "FastMCP",
  errors: "fastmcp.exceptions",
  protocolError: "McpError",
  askForm: (writer, form) => pushForm(writer, form, { dialect: FIELD_DIALECTS.fastmcp, keyword: "response_type" }),
  // Its context has no method for URL mode, but the session of the SDK beneath it does.
  askLink: (writer, link) => pushLink(writer, link, "session"),
};

export const fastmcp: Target = {
  id: "fastmcp",
  label: "FastMCP for Python",
  language: "python",
  extension: "py",
  library: "fastmcp",
  modes: ["form", "url"],
  revisions: ["2025-06-18", "2025-11-25"],
  isSuggestedBy: (has) => has("fastmcp"),
  isShownBy: ({ from }) => packageOf(from) === "fastmcp",
  write: (job) => writeFragment(job, dialect),
};
