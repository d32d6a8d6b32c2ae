import fc from "fast-check";
import { expect, test } from "vitest";
import { draftPrompt, readDraft } from "../../../server/src/scaffold/use-case/draft";
import { sketch } from "./sketch";
import { expectValidPlan } from "./valid-plan";

const read = (draft, useCase = "plan a picnic") => readDraft(useCase, JSON.stringify(draft));
const place = { name: "place", title: "Place", description: "Where to meet", kind: "text" };

test("the prompt holds the use case as one JSON string", () => {
  const useCase = 'a "picnic"\nwith ${food}';
  expect(JSON.parse(draftPrompt(useCase).split("\n").at(-1))).toBe(useCase);
});

test("reads a reply from within a code fence", () => {
  const food = { name: "food", kind: "multi-choice", options: ["pie", "jam"], default: ["jam"], required: false };
  const draft = { toolName: "Plan Picnic!", message: "Where shall we eat?", fields: [place, food] };
  const plan = readDraft("plan a picnic", `Here it is:\n\`\`\`json\n${JSON.stringify(draft)}\n\`\`\``);
  expect(sketch(plan)).toBe("place: text; food?: [pie|jam] = jam");
  expect(plan).toMatchObject({ toolName: "plan_picnic", form: { message: draft.message, fields: [place, {}] } });
});

test.each([
  ["by its name", { name: "api_key", title: "Key", kind: "text" }],
  ["by its description", { name: "value", title: "Key", description: "Your account password", kind: "text" }],
  ["by the model", { name: "key", title: "Key", kind: "text", secret: true }],
])("moves a secret shown %s to the link", (_, field) => {
  expect(sketch(read({ fields: [place, field] }))).toBe("place: text; secret(Key)");
});

test("keeps the secret and the confirmation that the model left out", () => {
  expect(sketch(read({ fields: [place] }, "ask for a place and a password"))).toBe("place: text; secret(password)");
  expect(sketch(read({ fields: [] }, "confirm before leaving"))).toBe("confirm: no|yes");
});

test("drops a message that asks for a secret, and any link", () => {
  expect(read({ message: "Enter your password", fields: [{ name: "value", kind: "text" }] }).form.message).toBe(
    "Please provide the details to plan the picnic.",
  );
  const plan = read({ message: "See https://example.com/a", fields: [place] });
  expect([plan.form.message, plan.unused]).toEqual(["See", ["https://example.com/a"]]);
});

test("mends what a form cannot hold", () => {
  const fields = [
    { name: "seats", kind: "integer", min: 9, max: 2, default: 40, format: "email" },
    { name: "side dish", kind: "choice", options: ["x", "x", {}, "y"] },
  ];
  expect(sketch(read({ fields }))).toBe("seats: integer 2..9; side_dish: x|y; unused(seats = 40)");
});

test.each([
  ["I cannot help with that.", "not a JSON object"],
  ['{"fields": [', "not a JSON object"],
  ['{"fields": []}', "nothing to ask for"],
  ['{"fields": [{"name": "address", "kind": "object"}]}', "no form can show"],
  [JSON.stringify({ fields: Array(31).fill({}) }), "more than 30 fields"],
])("refuses %j", (reply, reason) => {
  expect(readDraft("plan a picnic", reply).refused).toContain(reason);
});

test("any reply gives a refusal or a valid plan", () => {
  const anything = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.integer({ min: -3, max: 9 }),
    fc.constantFrom("token", "__proto__", "date", "email", "a"),
  );
  const kind = fc.constantFrom("text", "number", "integer", "boolean", "choice", "multi-choice");
  const keys = ["name", "title", "description", "format", "min", "max", "default", "required"];
  const field = fc.record({
    ...Object.fromEntries(keys.map((key) => [key, anything])),
    kind,
    options: fc.array(anything),
  });
  const draft = fc.record({
    toolName: anything,
    message: anything,
    confirm: anything,
    fields: fc.array(field, { maxLength: 3 }),
  });
  fc.assert(
    fc.property(draft, (one) => {
      const result = read(one);
      if (!result.refused) expectValidPlan(result);
    }),
    { seed: 4, numRuns: 300 },
  );
});
