import { openProject } from "./project";

/** A project of one JSON request with these params. */
export const requestWith = (params) => ({
  "request.json": JSON.stringify({ method: "elicitation/create", params }, null, 2),
});

/** A project of one JSON request with these fields. */
export const formWith = (properties, required) =>
  requestWith({ message: "Tell us more", requestedSchema: { type: "object", properties, required } });

/** An SDK v1 server with one tool, which asks for `properties`. */
export const serverWith = (
  properties,
  prelude = "",
) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
const server = new McpServer({ name: "hotel", version: "1.0.0" });
${prelude}
server.registerTool("book", {}, async (extra) => {
  const result = await server.server.elicitInput({
    message: "Which room?",
    requestedSchema: {
      type: "object",
      properties: {
        ${properties}
      },
    },
  });
  if (result.action !== "accept") return { content: [] };
  return { content: [{ type: "text", text: JSON.stringify(result.content) }] };
});
`;

/** The preview of a project's first file, with the cursor at `cursor` or else at the top. */
export function previewOf(input, { cursor = "", settings = {}, ...options } = {}) {
  const { service, path } = openProject(input, settings);
  return service.previews.show(path, { offset: service.source(path).text.indexOf(cursor) }, options);
}

export const fieldsOf = async (input, options) => (await previewOf(input, options)).shown.body.fields;
