import { expect, test } from "vitest";
import { applyIntents } from "../../../support/checks";
import { findingsOf, openProject } from "../../../support/project";
import { REFUSED, reallySent, serverOf } from "./oracle";

const FIELDS = [
  "z.int().min(1).max(3).default(2)",
  "z.number().gt(1).multipleOf(2)",
  "z.number().max(3).default(9)",
  'z.array(z.enum(["a", "b"])).min(1)',
  'z.array(z.string()).meta({ items: { anyOf: [{ const: "a", title: "A" }] } })',
  'z.string().meta({ oneOf: [{ const: "a", title: "A" }] })',
  'z.enum(["a", "b"]).meta({ enumNames: ["A"] })',
  'z.enum(["a", "b"]).default("c")',
  'z.enum(["a", "b"]).nullable()',
  "z.literal([1, 2])",
  'z.literal("a")',
  'z.union([z.literal("a"), z.literal("b")])',
  "z.string().or(z.null())",
  'z.string().meta({ label: "A" })',
  "z.string().ipv4()",
  "z.any()",
];

const SETTINGS = [{}, { revision: "2025-06-18" }, { clients: ["codex", "goose"] }];

test.each(FIELDS)("every fix offered on %s prints, runs and mends its finding", async (field) => {
  const schema = `z.object({ f: ${field} })`;
  for (const text of [serverOf(schema), serverOf(`z.toJSONSchema(${schema})`)]) {
    for (const settings of SETTINGS) {
      const project = openProject(text, settings);
      const findings = (await findingsOf(project)).filter(({ message }) => message.includes('"f"'));
      for (const { rule, message, fixes } of findings) {
        for (const { title, intents } of fixes) {
          const story = `${rule}: ${title}`;
          const after = applyIntents(project, intents)["server.ts"];
          const left = await findingsOf(openProject(after, settings));
          expect(
            left.map((one) => one.message),
            `${story}\n${after}`,
          ).not.toContain(message);
          if (reallySent(text) !== REFUSED) expect(reallySent(after), `${story}\n${after}`).not.toBe(REFUSED);
        }
      }
    }
  }
});
