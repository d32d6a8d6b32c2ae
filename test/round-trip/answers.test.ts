import { pathToFileURL } from "node:url";
import ts from "typescript";
import { describe, expect, it, vi } from "vitest";
import { checkFix } from "../support/checks";
import { accept, connect, inProcess, useCodeFolder } from "../support/generated";
import { ask, CONFIRM, NO_FIELDS, pushing, RESPONSES, returning, round, TOPIC } from "../support/handlers";

const DECLINE = { action: "decline" };
const folder = useCodeFolder();
let count = 0;

/** Calls the server's tool through a real client, which gives these results. Says what the server `done`. */
async function run(name, source, options, results) {
  const path = folder.add(name, source);
  const { call } = await connect(inProcess(path), options);
  const reply = await call("erase", {}, ...results).catch((error) => ({ text: error.message, isError: true }));
  return { ...reply, done: (await import(pathToFileURL(path).href)).done };
}

/** The same call to the faulty server and to the fixed one. Only the fixed one has to pass the type check. */
async function beforeAndAfter(rule, source, options, ...results) {
  const { text } = await checkFix(rule, /./, source);
  const name = `${rule}-${count++}`;
  const faulty = await run(
    `${name}-before.js`,
    ts.transpile(source, { target: "esnext", module: "esnext" }),
    options,
    results,
  );
  return [faulty, await run(`${name}-after.ts`, text, options, results)];
}

describe("a pushed request", () => {
  const WORK = 'await erase();\nreturn say("Erased");';
  const YES = 'if (r.action !== "accept" || !r.content?.confirm) return say("Kept");';

  it.each([DECLINE, { action: "cancel" }, accept({ confirm: false })])(
    "unchecked-action: %j goes ahead",
    async (result) => {
      const [before, after] = await beforeAndAfter(
        "unchecked-action",
        pushing(`${ask(CONFIRM)};\n${WORK}`),
        {},
        result,
      );
      expect(before.done).toEqual(["all"]);
      expect(after).toMatchObject({ done: [], isError: false });
    },
  );

  it("unchecked-action: a yes still goes ahead", async () => {
    const source = pushing(`${ask(CONFIRM)};\n${WORK}`);
    const [, after] = await beforeAndAfter("unchecked-action", source, {}, accept({ confirm: true }));
    expect(after.done).toEqual(["all"]);
  });

  it("unguarded-content: an accept with no content throws", async () => {
    const source = pushing(
      `const r = ${ask(TOPIC)};\nif (r.action !== "accept") return say("None");\nawait erase(r.content.topic);\nreturn say("Erased");`,
    );
    const [before, after] = await beforeAndAfter("unguarded-content", source, {}, accept());
    expect(before).toMatchObject({ isError: true, text: expect.stringContaining("undefined") });
    expect(after).toMatchObject({ isError: false, text: "None" });
  });

  it("unknown-action: a refusal is never recognised", async () => {
    const source = pushing(
      `const r = ${ask(NO_FIELDS)};\nif (r.action === "reject" || r.action === "cancel") return say("Kept");\n${WORK}`,
    );
    const [before, after] = await beforeAndAfter("unknown-action", source, {}, DECLINE);
    expect([before.done, after.done]).toEqual([["all"], []]);
  });

  it("answer-ignored: no goes ahead", async () => {
    const source = pushing(`const r = ${ask(CONFIRM)};\nif (r.action !== "accept") return say("Kept");\n${WORK}`);
    const [before, after] = await beforeAndAfter("answer-ignored", source, {}, accept({ confirm: false }));
    expect([before.done, after.done]).toEqual([["all"], []]);
  });

  it("fail-open: a timeout counts as yes", async () => {
    const source = pushing(`try {\nconst r = ${ask(CONFIRM, "{ timeout: 1 }")};\n${YES}\n} catch {}\n${WORK}`);
    const [before, after] = await beforeAndAfter("fail-open", source, {}, () => new Promise(() => {}));
    expect([before.done, after.done]).toEqual([["all"], []]);
  });

  it("fail-open: a client that cannot be asked counts as yes", async () => {
    const source = pushing(
      `if (server.server.getClientCapabilities()?.elicitation) {\nconst r = ${ask(CONFIRM)};\n${YES}\n}\n${WORK}`,
    );
    const [before, after] = await beforeAndAfter("fail-open", source, { elicitation: null });
    expect([before.done, after.done]).toEqual([["all"], []]);
  });

  it("unknown-field: the answer is lost", async () => {
    const source = pushing(
      `const r = ${ask(TOPIC)};\nif (r.action !== "accept") return say("None");\nawait erase(r.content?.title);\nreturn say("Erased");`,
    );
    const [before, after] = await beforeAndAfter("unknown-field", source, {}, accept({ topic: "cats" }));
    expect([before.done, after.done]).toEqual([["all"], ["cats"]]);
  });
});

describe("a round trip", () => {
  const MODERN = { era: "modern" };
  const step = (key, read, asking) => `const ${key} = inputResponse(${RESPONSES}, "${read}");
if (${key}.kind !== "elicit") {
${asking};
}
if (${key}.kind !== "elicit" || ${key}.action !== "accept") return say("Kept");
`;
  const WORK = `await erase(acceptedContent(${RESPONSES}, "topic")?.topic);\nreturn say("Erased");`;
  const CATS = accept({ topic: "cats" });

  it("decline-loop: a user who declines is asked ten times", async () => {
    const source = returning(
      `const form = acceptedContent(${RESPONSES}, "topic");\nif (!form) return ${round({ topic: TOPIC })};\n${WORK}`,
    );
    const answer = vi.fn(() => DECLINE);
    const [before, after] = await beforeAndAfter("decline-loop", source, MODERN, answer);
    expect([before.isError, after.isError]).toEqual([true, false]);
    expect([answer.mock.calls.length - after.asked.length, after.asked.length]).toEqual([10, 1]);
  });

  it("answer-lost: the questions alternate until the call fails", async () => {
    const steps =
      step("topic", "topic", `return ${round({ topic: TOPIC })}`) +
      step("sure", "sure", `return ${round({ sure: NO_FIELDS })}`);
    const [before, after] = await beforeAndAfter("answer-lost", returning(steps + WORK), MODERN, CATS);
    expect(before).toMatchObject({ isError: true, done: [] });
    expect(after).toMatchObject({ isError: false, done: ["cats"], asked: { length: 2 } });
  });

  it("input-not-returned: nothing is asked", async () => {
    const source = returning(step("topic", "topic", round({ topic: TOPIC })) + WORK);
    const [before, after] = await beforeAndAfter("input-not-returned", source, MODERN, CATS);
    expect(before).toMatchObject({ asked: [], done: [] });
    expect(after.done).toEqual(["cats"]);
  });

  it("input-key-mismatch: the answer is never found", async () => {
    const source = returning(step("topic", "topics", `return ${round({ topic: TOPIC })}`) + WORK);
    const [before, after] = await beforeAndAfter("input-key-mismatch", source, MODERN, CATS);
    expect(before).toMatchObject({ isError: true, done: [] });
    expect(after.done).toEqual(["cats"]);
  });
});

it("writes fixes that pass the type check", () => {
  expect(folder.typeErrors()).toBe("");
});
