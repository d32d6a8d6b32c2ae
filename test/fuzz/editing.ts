import assert from "node:assert/strict";
import { openProject, pathOf } from "../support/project";

/** All that a service says of a file, with each span and each fix as it would be printed. */
export async function stateOf({ service, path }) {
  const findings = (await service.findings(path)).map(({ fixes, ...finding }) => ({
    ...finding,
    fixes: fixes.map(({ title, intents }) => [title, service.print(intents)]),
  }));
  return { findings, requests: await service.requests(path) };
}

/** Types each version of a project's files in turn. After each, it reads just as the same texts do from the disk. */
export async function checkEditing(versions, settings = {}) {
  const project = openProject(versions[0], settings);
  const [first] = Object.keys(versions[0]);
  for (const [version, files] of versions.entries()) {
    for (const [name, text] of Object.entries(files)) {
      const isTyped = name === first || text !== (versions[version - 1] ?? files)[name];
      if (isTyped) project.service.open({ path: pathOf(name), text, version });
    }
    const [edited, saved] = [await stateOf(project), await stateOf(openProject(files, settings))];
    assert.deepEqual(edited, saved, "An edited document reads otherwise than its text");
  }
}
