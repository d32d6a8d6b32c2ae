import { describe, expect, test } from "vitest";
import { checkFix } from "../../support/checks";
import { complete } from "../../support/completion";
import { findingsOf, openProject } from "../../support/project";
import { syntaxErrorsIn } from "../../support/syntax";
import { dict, model } from "./edits/support";

const fenced = (files, indent = "") => ({
  "guide.md": `# Guide\n\n${`\`\`\`python\n${files["server.py"]}\`\`\`\n`.replace(/^(?=.)/gm, indent)}`,
});

const CITY = '"city": {"type": "string", "description": "Where"}';

describe.each([
  ["a file", (files) => files],
  ["a Markdown fence", fenced],
])("in %s", (_, write) => {
  test.each([
    "‸",
    `${CITY},\n        ‸`,
    `${CITY}\n        ‸`,
    `${CITY},\n        "te‸"`,
    `${CITY},\n        da‸`,
    '"town": ‸',
  ])("each kind of field goes in at %j, leaving no finding", async (fields) => {
    const { name, labels, accept } = await complete(write(dict(fields)));
    expect(labels).toHaveLength(12);
    for (const text of labels.map(accept)) {
      expect(await syntaxErrorsIn(name, text), text).toEqual([]);
      expect(text).not.toMatch(/\b(true|false)\b/);
      expect(
        (await findingsOf(openProject({ [name]: text }))).map(({ message }) => message),
        text,
      ).toEqual([]);
    }
  });

  test.each([
    ['"a": {"type": "string", ‸}', "minLength"],
    ['"a": {"type": "string", "min‸', "minLength"],
    ['"a": {"type": "string", "format": ‸}', "email"],
    ['"a": {"type": "‸', "boolean"],
    ['"a": {"type": "boolean", "default": ‸}', "True"],
  ])("%s offers %s", async (fields, label) => {
    expect((await complete(write(dict(fields)))).labels.join()).toContain(label);
  });

  test("nothing is offered in a comment or a model", async () => {
    expect((await complete(write(dict("# ‸")))).labels).toEqual([]);
    expect((await complete(write(model("a: str = Field(‸)")))).labels).toEqual([]);
  });
});

test.each(["", "   "])("a fix lands in a fence that is indented by %j", async (indent) => {
  const { text } = await checkFix("missing-description", /./, fenced(model("a: str"), indent));
  expect(text).toContain(`\n${indent}    a: str = Field(description=`);
});
