import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/setup/paths.mjs";
import { runInHost } from "../support/editor/run-in-host";

const folder = join(root, "test", "editor", "host");
const files = readdirSync(folder).filter((name) => name.includes(process.env.ONLY ?? ""));

for (const { name, failure } of await runInHost(files.map((name) => join(folder, name)))) {
  test(name, () => expect(failure, failure).toBeUndefined());
}
