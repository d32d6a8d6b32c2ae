import { expect, test } from "vitest";
import { applyEdits } from "../../../server/src/model/intent";
import { openProject } from "../../support/project";

async function suppressed(text) {
  const { service, path } = openProject({ "server.tsx": text });
  const [{ at }] = await service.requests(path);
  const printed = service.print([{ kind: "suppress", at, rule: "request-shape" }]);
  return printed.refused ?? applyEdits(text, printed.edits);
}

const CALL = 'server.elicitInput({ message: "Hi" })';
const COMMENT = "mcp-elicit-disable-next-line request-shape";

test("a suppression takes the line's indentation and the file's line ends", async () => {
  expect(await suppressed(`{\r\n\t${CALL};\r\n}`)).toBe(`{\r\n\t// ${COMMENT}\r\n\t${CALL};\r\n}`);
});

test("among JSX children it is written in braces", async () => {
  expect(await suppressed(`<p>\n  {${CALL}}\n</p>`)).toBe(`<p>\n  {/* ${COMMENT} */}\n  {${CALL}}\n</p>`);
});

test("it never becomes part of a template's text", async () => {
  expect(await suppressed(`\`Asking:\n\${${CALL}}\``)).toMatch(/inside a string/);
});
