import { pushing } from "./handlers";

export const STAY_SCHEMA = `{
        type: "object",
        properties: {
          city: { type: "string", title: "City", description: "Where you stay", minLength: 2 },
          nights: { type: "integer", description: "How long", minimum: 1, maximum: 9, default: 2 },
          "room-kind": { type: "string", description: "Which room", enum: ["single", "double"] },
        },
        required: ["city"],
      }`;

export const STAY_HANDLING = `if (answer.action !== "accept" || !answer.content) return say("No stay.");
      const { nights } = answer.content;
      await erase([answer.content.city, answer.content["city"], nights]);
      return say("Booked.");`;

/** A server that asks for a stay, with this handling of the `answer`. */
export const stay = (handling = STAY_HANDLING, schema = STAY_SCHEMA, helpers = "") =>
  pushing(
    `const answer = await server.server.elicitInput({ message: "Where to?", requestedSchema: ${schema} });
      ${handling}`,
    helpers,
  );

export const fenced = (code) => ({ "guide.md": `# Guide\n\n\`\`\`ts\n${code}\`\`\`\n` });
