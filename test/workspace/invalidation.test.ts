import { expect, test } from "vitest";
import { openProject, pathOf } from "../support/project";
import { BAD_SCHEMA, GOOD_SCHEMA, SENDER, WRAPPER } from "../support/samples";

const rulesIn = async ({ service }, name) => (await service.findings(pathOf(name))).map(({ rule }) => rule);

function save({ service, files }, name, text, announced = name) {
  if (text === undefined) delete files[name];
  else files[name] = text;
  service.changedOnDisk(pathOf(announced));
}

const typing =
  ({ service }, name, version = 0) =>
  (text) =>
    service.open({ path: pathOf(name), text, version: ++version });

const isRead = async ({ service, path }) => (await service.requests(path))[0].params.entries[1].value.kind === "record";

test.each([
  ["a file", "schema.ts", "schema.ts"],
  ["a folder that is announced alone", "schema/index.ts", "schema"],
])("an import follows %s as it comes and goes", async (_, name, announced) => {
  const project = openProject({ "server.ts": SENDER });
  expect(await isRead(project)).toBe(false);
  save(project, name, GOOD_SCHEMA, announced);
  expect(await isRead(project)).toBe(true);
  save(project, name, undefined, announced);
  expect(await isRead(project)).toBe(false);
});

test("an import follows an alias as it is typed into the manifest", async () => {
  const project = openProject({ "server.ts": SENDER.replace("./schema", "@forms"), "schema.ts": GOOD_SCHEMA });
  const type = typing(project, "tsconfig.json");
  type("{}");
  expect(await isRead(project)).toBe(false);
  type('{ "compilerOptions": { "paths": { "@forms": ["./schema"] } } }');
  expect(await isRead(project)).toBe(true);
});

test("a file that nobody announced is seen from the next save on", async () => {
  const project = openProject({ "server.ts": SENDER });
  const type = typing(project, "server.ts");
  type(SENDER);
  expect(await isRead(project)).toBe(false);
  project.files["schema.ts"] = GOOD_SCHEMA;
  save(project, "server.ts", SENDER);
  type(`${SENDER}\n`);
  expect(await isRead(project)).toBe(true);
});

test("a schema keeps its sender through an edit that hides the request", async () => {
  const project = openProject({
    "server.ts": 'import { params } from "./params";\nexport const elicit = (server) => server.request(params);',
    "params.ts": "",
  });
  const request = (method) =>
    `${BAD_SCHEMA}export const params = { method: ${method}, params: { message: "When?", requestedSchema: schema } };`;
  const type = typing(project, "params.ts");
  const senders = async () => (await project.service.findings(pathOf("params.ts"))).flatMap((one) => one.senders);
  type(request('"elicitation/create"'));
  await project.service.findings(project.path);
  const before = await senders();
  expect(before.map(({ file }) => file)).toContain(project.path);
  type(request('"tools/call"'));
  expect((await senders()).map(({ file }) => file)).not.toContain(project.path);
  type(request('"elicitation/create"'));
  expect(await senders()).toEqual(before);
});

test("a function that is typed into a wrapper is checked against its closed callers", async () => {
  const caller = 'import { ask, schema } from "./ask";\nexport const elicitDay = (server) => ask(server, schema);';
  const project = openProject({ "tool.ts": caller, "ask.ts": "" });
  const type = typing(project, "ask.ts");
  type(`${BAD_SCHEMA}export const ask = (server, schema) => server.elicit;`);
  expect(await rulesIn(project, "tool.ts")).toEqual([]);
  type(BAD_SCHEMA + WRAPPER);
  expect(await rulesIn(project, "ask.ts")).toContain("unknown-format");
});
