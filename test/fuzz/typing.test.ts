import { expect, test } from "vitest";
import { findingsOf, openProject } from "../support/project";
import { examples } from "./inputs";
import { checkReading } from "./invariants";

test.each(examples().flatMap(({ files }) => Object.entries(files)))(
  "%s is typed a character at a time",
  async (name, text) => {
    const project = openProject({ [name]: "" });
    let findings;
    for (let typed = 1; typed <= text.length; typed++) {
      project.service.open({ path: project.path, text: text.slice(0, typed), version: typed });
      // What is offered at the caret costs several times the findings, so it is asked for less often.
      findings = await checkReading(project, typed % 12 === 0 ? typed : undefined);
    }
    const told = (all) => all.map(({ rule, at, message }) => ({ rule, at, message }));
    expect(told(findings)).toEqual(told(await findingsOf(openProject({ [name]: text }))));
  },
);
