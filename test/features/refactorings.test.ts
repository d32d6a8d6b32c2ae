import { describe, expect, it } from "vitest";
import { applyIntents } from "../support/checks";
import { openProject } from "../support/project";
import { form, json, paramsIn, typescript } from "../support/requests";

describe.each([
  ["TypeScript", typescript],
  ["JSON", json],
])("enumNames to titled options, in %s", (_, write) => {
  async function offeredAt(word, names, settings = {}) {
    const project = openProject(
      write(form(`fare: { type: "string", enum: ["s", "f"], enumNames: [${names}] }`)),
      settings,
    );
    const start = Object.values(project.files)[0].indexOf(word);
    const fixes = await project.service.refactorings({ file: project.path, start, end: start });
    return { project, fixes: fixes.filter(({ title }) => title.includes("enumNames")) };
  }

  it("rewrites the field under the cursor", async () => {
    const { project, fixes } = await offeredAt("enumNames", '"Saver", "Flexible"');
    const [text] = Object.values(applyIntents(project, fixes[0].intents));
    expect(paramsIn(text).requestedSchema.properties.fare).toEqual({
      type: "string",
      oneOf: [
        { const: "s", title: "Saver" },
        { const: "f", title: "Flexible" },
      ],
    });
  });

  it("is not offered elsewhere, with a name missing, or on a revision that lacks it", async () => {
    expect((await offeredAt("message", '"Saver", "Flexible"')).fixes).toEqual([]);
    expect((await offeredAt("enumNames", '"Saver"')).fixes).toEqual([]);
    expect((await offeredAt("enumNames", '"Saver", "Flexible"', { revision: "2025-06-18" })).fixes).toEqual([]);
  });
});
