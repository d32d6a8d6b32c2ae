import { expect, it } from "vitest";
import { checkFix } from "../../support/checks";
import { allows, NO_FIELDS, RESPONSES, reports, returning, round, TOPIC } from "../../support/handlers";
import { findingsOf, openProject } from "../../support/project";

const RULE = "answer-lost";
const step = (key, asking) => `const ${key} = inputResponse(${RESPONSES}, "${key}");
if (${key}.kind !== "elicit") return ${asking};
if (${key}.action !== "accept") return say("No");
`;
const FIRST = step("topic", round({ topic: TOPIC }));
const SECOND = step("sure", round({ sure: NO_FIELDS }));

reports(RULE, {
  "the later question": returning(`${FIRST}${SECOND.replace(".elicit(", ".«elicit»(")}await erase();`),
});

allows(RULE, {
  "one round": returning(`${step("topic", round({ topic: TOPIC, sure: NO_FIELDS }))}${SECOND}await erase();`),
  "state that keeps the first answer": returning(
    `let saved = ctx.mcpReq.requestState(); if (!saved) { ${FIRST} saved = topic.content?.topic; } ${step("sure", round({ sure: NO_FIELDS }, "requestState: saved"))}await erase(saved);`,
  ),
  "a store that keeps the first answer": returning(
    `if (!store.has(id)) { ${FIRST} store.set(id, topic.content); } ${SECOND}await erase();`,
  ),
  "a later answer that is looked for first": returning(
    `const late = inputResponse(${RESPONSES}, "sure"); if (late.kind === "elicit") return say(late.action); ${FIRST} return ${round({ sure: NO_FIELDS })};`,
  ),
  "questions on different branches": returning(`if (wide) { ${FIRST} } else { ${SECOND} } await erase();`),
});

it("asks both in one round", async () => {
  const later = `const sure = inputResponse(${RESPONSES}, "sure");
if (sure.kind !== "elicit") {
const requestedSchema = { type: "object", properties: {} };
return ${round({ sure: '{ message: "Sure?", requestedSchema }' })};
}
return say(sure.action);`;
  const { text } = await checkFix(RULE, /Ask both/, returning(FIRST + later));
  expect(text).toContain(
    '}), sure: inputRequired.elicit({ message: "Sure?", requestedSchema: { type: "object", properties: {} } }) } });',
  );
});

it("does not move a question that needs the first answer", async () => {
  const project = openProject(
    returning(FIRST + SECOND.replace('"Erase the notes?"', "`Erase ${topic.content?.topic}?`")),
  );
  const { fixes } = (await findingsOf(project)).find(({ rule }) => rule === RULE);
  expect(project.service.print(fixes[0].intents).refused).toMatch(/needs topic/);
});
