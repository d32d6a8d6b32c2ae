import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { pinsOf } from "../../../scripts/programs/python.mjs";
import { requestsIn } from "./support";

/** The schema that a real client gets from each project's server, or "refused". */
export function schemasSent(python, projects, ...args) {
  const input = JSON.stringify(projects.map((files) => files["server.py"]));
  return JSON.parse(execFileSync(python, ["-W", "ignore", join(import.meta.dirname, "sent.py"), ...args], { input }));
}

export async function expectPredicted(files, packages, schema) {
  const [request] = await requestsIn({ ...files, "requirements.txt": pinsOf(packages).join("\n") });
  expect(request.refusals.length > 0 ? "refused" : request.requestedSchema).toEqual(schema);
  if (schema !== "refused") expect(request.fields).toEqual(Object.keys(schema.properties));
}
