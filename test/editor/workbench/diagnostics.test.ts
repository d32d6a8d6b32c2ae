import { expect, test } from "vitest";
import { CORRECT, MISSPELT } from "../../support/editor/servers";
import { useWorkbench } from "../../support/editor/workbench";

const workbench = useWorkbench({ "misspelt.ts": MISSPELT, "correct.ts": CORRECT });
const errors = () => workbench.squiggles("error").count();

test("a mistake is underlined, and its quick fix mends it", async () => {
  await workbench.goTo("misspelt.ts", "datte");
  await expect.poll(errors).toBe(1);
  await workbench.quickFix('"date"');
  await expect.poll(errors).toBe(0);
  expect(await workbench.save("misspelt.ts")).toBe(CORRECT);
});

test("the underline follows typing", async () => {
  await workbench.goTo("correct.ts", 'date"');
  await workbench.type("up");
  await expect.poll(errors).toBe(1);
  await workbench.press("ControlOrMeta+z");
  await expect.poll(errors).toBe(0);
});
