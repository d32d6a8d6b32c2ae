import { describe, expect, it } from "vitest";
import { checkFindings, checkFix, refusalOf } from "../../support/checks";
import { useCodeFolder } from "../../support/generated";
import { ask, CONFIRM, pushing, RESPONSES, returning, round, TOPIC } from "../../support/handlers";

const folder = useCodeFolder();
const DONE = 'return say("Erased");';
const accepted = (rest, helpers = "") =>
  pushing(
    `const r = ${ask(TOPIC)};\nif (r.action !== "accept" || !r.content) return say("No");\n${rest}\n${DONE}`,
    helpers,
  );
const DROPPED = `const r = inputResponse(${RESPONSES}, "t");
if (r.kind === "missing") ${round({ t: TOPIC })};`;

describe("a fix leaves code that compiles", () => {
  it.each([
    [
      "unchecked-action",
      "beside a test for a decline",
      pushing(`const r = ${ask(CONFIRM)};
        if (r.action === "decline" || r.content?.confirm === false) return say("Kept");
        await erase();\n${DONE}`),
    ],
    [
      "unchecked-action",
      "beside a case for a cancel",
      pushing(`const { action, content } = ${ask(TOPIC)};
        switch (action) { case "cancel": return say("Later"); default: await erase(content!.topic); }\n${DONE}`),
    ],
    [
      "answer-ignored",
      "before a chain that covers every action",
      pushing(`const r = ${ask(CONFIRM)};
        if (r.action === "accept") { await erase(); ${DONE} }
        else if (r.action === "decline") return say("Kept");
        else if (r.action === "cancel") return say("Later");
        const other: never = r.action;\nreturn say(other);`),
    ],
    [
      "unknown-field",
      "under a cast",
      accepted("const a = r.content as { topics: string };\nawait erase([a.topics, a.topics]);"),
    ],
    [
      "unknown-field",
      "under a named type",
      accepted(
        "const { topics } = r.content as unknown as Wish;\nawait erase(topics);",
        "interface Wish { topics: string }",
      ),
    ],
    [
      "unknown-field",
      "under a wrapper's type argument",
      pushing(
        `const a = await fill<{ topics: string }>(${TOPIC});\nawait erase(a?.topics);\n${DONE}`,
        `async function fill<T>(params: Parameters<typeof server.server.elicitInput>[0]) {
          const r = await server.server.elicitInput(params);
          return r.action === "accept" ? (r.content as T) : undefined;
        }`,
      ),
    ],
    [
      "input-not-returned",
      "in a handler that declares its result",
      returning(`${DROPPED}\nif (acceptedContent(${RESPONSES}, "t")) await erase();\n${DONE}`).replace(
        "(ctx) =>",
        "(ctx): Promise<ReturnType<typeof say>> =>",
      ),
    ],
  ])("%s %s", async (rule, name, source) => {
    folder.add(`${name.replace(/\W+/g, "-")}.ts`, (await checkFix(rule, /./, source)).text);
  });

  it("in each case", () => expect(folder.typeErrors()).toBe(""), 120_000);
});

it("keeps the code's own reply to the refusal that it handles", async () => {
  const source = pushing(`const r = ${ask(CONFIRM)};\nif (r.action === "decline") return say("Kept");\nawait erase();`);
  const { text } = await checkFix("unchecked-action", /Handle/, source);
  expect(text).not.toContain("The user declined.");
  expect(text).toContain('if (r.action === "accept" && r.content?.confirm !== true) {');
});

it("leaves alone a type that other code uses", async () => {
  const helpers = "export interface Note { topics: string }";
  const { text } = await checkFix(
    "unknown-field",
    /Change/,
    accepted("await erase((r.content as Note).topics);", helpers),
  );
  expect(text).toContain(helpers);
});

it("does not refuse with the reply that says the work is done", async () => {
  const source = pushing(`let sure = true;
    try { const r = ${ask(CONFIRM)}; sure = r.action === "accept" && r.content?.confirm === true; } catch {}
    if (sure) await erase();\n${DONE}`);
  expect((await checkFix("fail-open", /Refuse/, source)).text).toContain("could not be asked");
});

describe("a fix is refused", () => {
  it("where the result's type has no action", async () => {
    const source = pushing(
      `const r = (${ask(TOPIC)}) as { content: { topic: string } };\nawait erase(r.content.topic);`,
    );
    expect(await refusalOf("unchecked-action", source)).toMatch(/has no action/);
  });

  it("where a test further down would never be true", async () => {
    const source = pushing(
      `const r = ${ask(TOPIC)};\nawait erase(r.content!.topic);\nif (r.action === "cancel") undo();`,
    );
    expect(await refusalOf("unchecked-action", source)).toMatch(/further down/);
  });

  it("where one function builds both rounds", async () => {
    const step = (key) => `const ${key} = inputResponse(${RESPONSES}, "${key}");
      if (${key}.kind !== "elicit") return question("${key}");
      if (${key}.action !== "accept") return say("No");\n`;
    const source = returning(
      `${step("a")}${step("b")}await erase();`,
      `const question = (key) => ${round({ "[key]": TOPIC })};`,
    );
    expect(await refusalOf("answer-lost", source)).toMatch(/builds both/);
  });

  it("where a helper that drops its round returns something else", async () => {
    const helper = `function topic(ctx): string {\n${DROPPED}\nreturn r.action === "accept" ? r.content?.topic : "";\n}`;
    expect(await refusalOf("input-not-returned", returning("await erase(topic(ctx));", helper))).toMatch(
      /something else/,
    );
    await checkFindings(
      "input-not-returned",
      returning("await erase(topic(ctx));", helper.replace(".elicit(", ".«elicit»(")),
    );
  });
});
