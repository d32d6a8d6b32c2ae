import { describe, expect, test } from "vitest";
import { json } from "../../../server/src/languages/json";
import { readJson } from "../../../server/src/languages/json/values";
import { toJson } from "../../../server/src/model/known";
import { questionsOf } from "../../../server/src/model/question";
import { openProject } from "../../support/project";

const sourceOf = (value) => ({
  path: "/request.json",
  text: typeof value === "string" ? value : JSON.stringify(value, null, 2),
  language: "json",
  extension: "json",
});
const requestsOf = (value) => json.read(sourceOf(value)).requests;
const formOf = (text) => questionsOf(requestsOf(text)[0])[0].form;

const method = "elicitation/create";
const requestedSchema = { type: "object", properties: { city: { type: "string" } } };
const form = { message: "Where to?", requestedSchema };
const link = { mode: "url", message: "Sign in", url: "https://example.com", elicitationId: "1" };

describe("requests", () => {
  test.each([
    ["a JSON-RPC message", { jsonrpc: "2.0", id: 1, method, params: form }, "push", form],
    ["a method with params", { method, params: form }, "unknown", form],
    ["bare params", form, "unknown", form],
    ["bare params with no message", { requestedSchema }, "unknown", { requestedSchema }],
    ["bare URL params", link, "unknown", link],
    ["params deep in a log", { events: [{ sent: form }] }, "unknown", form],
    ["an input request", { result: { inputRequests: { trip: { method, params: form } } } }, "round-trip", form],
    ["a -32042 error", { error: { code: -32042, data: { elicitations: [link] } } }, "error", link],
  ])("finds %s", (_, value, delivery, params) => {
    expect(requestsOf(value).map((request) => [request.delivery, toJson(request.params)])).toEqual([
      [delivery, params],
    ]);
  });

  test("an input request has its key", () => {
    expect(toJson(requestsOf({ inputRequests: { trip: { method, params: form } } })[0].key)).toBe("trip");
  });

  test.each([
    ["a schema of the params", { properties: { message: { type: "string" }, requestedSchema } }],
    ["a schema of part of them", { type: "object", properties: { requestedSchema } }],
    ["a schema of the message", { properties: { method: { const: method }, params: { $ref: "#/$defs/Params" } } }],
    [
      "a catalogue of methods",
      [
        { method, params: { $ref: "#/Params" } },
        { method, params: "ElicitParams" },
      ],
    ],
    ["a table of types", { method, params: { message: "string", requestedSchema: "object" } }],
    ["a method's name alone", { method, supported: true }],
    ["translations", { message: "Message", requestedSchema: "Requested schema" }],
    ["another kind of link", { mode: "url", message: "Open", url: "/a", icon: "link" }],
    ["another method", { jsonrpc: "2.0", id: 1, method: "log", params: { message: "elicitation/create" } }],
  ])("leaves %s alone", (_, value) => {
    expect(requestsOf(value)).toEqual([]);
  });
});

test("schemas are found whether or not they are sent", () => {
  expect(json.schemas(sourceOf({ forms: [requestedSchema, form], inputSchema: requestedSchema })).map(toJson)).toEqual([
    requestedSchema,
    requestedSchema,
  ]);
});

test("comments are found outside strings only, and a byte order mark is no error", () => {
  const source = sourceOf('\ufeff{ /* a */ "url": "https://b", // c\n}');
  expect(json.comments(source).map(({ start, end }) => source.text.slice(start, end))).toEqual(["/* a */", "// c"]);
  expect(readJson(source).syntaxErrors).toEqual([]);
});

describe("half-typed text", () => {
  const around = (line) => `{
  "message": "Where to?",
  "requestedSchema": {
    "type": "object",
    "properties": {
      "from": { "type": "string" },
      ${line}
      "days": { "type": "integer" }
    }
  }
}`;
  const line = '"to": { "type": "string", "enum": ["a", "b"], "minLength": 1 },';

  test.each([...line].map((_, index) => line.slice(0, index + 1)).slice(3))("keeps the neighbours of %s", (typed) => {
    const { fields, open } = formOf(around(typed));
    expect(fields.map(({ name }) => name)).toEqual(["from", "to", "days"]);
    expect(fields[2].kind).toBe("integer");
    expect(open).toBe(typed === line ? undefined : "unfinished");
  });

  test("every prefix of a request is read, and is a syntax error", () => {
    const text = around(line);
    for (let end = 1; end < text.length; end++)
      expect(readJson(sourceOf(text.slice(0, end))).syntaxErrors).not.toEqual([]);
  });

  test("an error elsewhere leaves a request whole", () => {
    expect(formOf(`{ "note": , "params": ${JSON.stringify(form)} }`).open).toBeUndefined();
  });
});

test("nesting that would overflow the stack is a limit, and hides no neighbour", () => {
  const deep = "[".repeat(50_000) + "]".repeat(50_000);
  const { requests, limits } = json.read(sourceOf(`[${deep}, ${JSON.stringify(form)}]`));
  expect(limits.map(({ limit }) => limit)).toEqual(["nesting"]);
  expect(requests).toHaveLength(1);
});

test("a URL request with no id is found, though nothing in its file says that it elicits", async () => {
  const { service, path } = openProject({ "link.json": JSON.stringify({ ...link, elicitationId: undefined }) });
  expect(await service.requests(path)).toHaveLength(1);
});

test("a request that was copied with its fence is still read", async () => {
  const request = { method: "elicitation/create", params: { mode: "url", message: "Go", url: "https://example.com/" } };
  const { service, path } = openProject({ "request.json": `\`\`\`json\n${JSON.stringify(request)}\n\`\`\`\n` });
  expect(await service.requests(path)).toHaveLength(1);
});
