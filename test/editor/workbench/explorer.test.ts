import { expect, test } from "vitest";
import { MISSPELT } from "../../support/editor/servers";
import { useWorkbench } from "../../support/editor/workbench";
import { CLEAN } from "../../support/samples";

const workbench = useWorkbench({ "src/library.ts": MISSPELT, "due.ts": CLEAN });
const rows = () => workbench.page.getByRole("tree", { name: "Elicitations" }).getByRole("treeitem");

test("Check Workspace fills the Problems panel with no file open", async () => {
  await workbench.run("MCP Elicit: Check Workspace");
  await workbench.page.locator(".markers-panel").getByText("unknown-format").waitFor();
  await workbench.page.locator(".notification-toast").getByText("Read 2 requests").waitFor();
});

test("the Explorer lists files, tools, requests and findings, and a click opens code and form", async () => {
  await workbench.run("Focus on Elicitations View");
  await expect
    .poll(() => rows().locator(".label-name").allInnerTexts())
    .toEqual([
      "due.ts",
      "When is it due?",
      "library.ts",
      "renew",
      "Until when do you need the book?",
      "unknown-format",
    ]);
  await rows().getByText("Until when").click();
  await workbench.page.locator(".tab", { hasText: "library.ts" }).waitFor();
  await workbench.webview.getByText("Until when do you need the book?").first().waitFor();
  await workbench.screenshot("explorer");
});
