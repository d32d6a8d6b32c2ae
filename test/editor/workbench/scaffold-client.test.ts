import { expect, test } from "vitest";
import { useWorkbench } from "../../support/editor/workbench";

const AGENT = `import { Agent } from "agents";

export class Desk extends Agent {
  async onStart() {
    await this.addMcpServer("crm", "https://crm.example/mcp");
  }
}
`;

const workbench = useWorkbench({ "desk.ts": AGENT });

test("the picked mode is wired in, the browser module is offered, and one undo takes it all back", async () => {
  await workbench.open("desk.ts");
  await workbench.run("MCP Elicit: Scaffold Client Handlers");
  const picker = workbench.page.locator(".quick-input-widget");
  await picker.locator(".monaco-list-row", { hasText: "sent to a page" }).getByRole("checkbox").click();
  await picker.getByRole("button", { name: "OK" }).click();

  await workbench.page.getByRole("button", { name: "Open Browser Module" }).click();
  await workbench.page.locator(".view-line", { hasText: /function\sshowElicitations/ }).waitFor();
  const text = await workbench.save("desk.ts");
  expect(text).toMatch(/form: .*forwardToUser.*addMcpServer/s);
  expect(text).not.toContain("url: (");
  await workbench.press("ControlOrMeta+z");
  expect(await workbench.save("desk.ts")).toBe(AGENT);
});
