import { expect, test } from "vitest";
import { useWorkbench } from "../../support/editor/workbench";
import { stay } from "../../support/stay";

/** Only TypeScript sees that `label` reads the field, and only this extension sees that `required` names it. */
const TYPED = `const properties = { city: { type: "string", description: "Where" } };
export const label = (fields: typeof properties) => fields.city.description;
export const ask = (server) =>
  server.elicitInput({ message: "Where?", requestedSchema: { type: "object", properties, required: ["city"] } });
`;

const workbench = useWorkbench({ "server.ts": stay(), "typed.ts": TYPED });
const lens = (text) => workbench.page.locator(".codelens-decoration a", { hasText: text });

async function rename(file, word, name) {
  await workbench.goTo(file, word);
  await workbench.press("F2");
  const box = workbench.page.locator(".rename-box input");
  await box.fill(name);
  await workbench.press("Enter");
}

const shows = (text) => workbench.page.locator(".view-line", { hasText: text }).first().waitFor();

test("the lens counts the fields, names a client that breaks, and a field has a hover", async () => {
  await workbench.goTo("server.ts", "nights:");
  await lens("Preview: 3 fields").waitFor();
  await lens("Breaks in").waitFor();
  await workbench.screenshot("lens");
  await workbench.run("Show or Focus Hover");
  await workbench.page.locator(".monaco-hover", { hasText: "integer, 1 to 9, optional" }).waitFor();
  await workbench.screenshot("hover");
  await workbench.press("Escape");
});

test("F2 is TypeScript's on a variable", async () => {
  await rename("server.ts", "answer =", "reply");
  await shows("const reply");
  expect(await workbench.save("server.ts")).toBe(stay().replaceAll("answer", "reply"));
});

test("F2 on a field's key renames it everywhere, and a refusal changes nothing", async () => {
  const before = workbench.read("server.ts");
  await rename("server.ts", "city:", "nights");
  await workbench.page.locator(".notification-toast", { hasText: "already has a field" }).waitFor();
  await rename("server.ts", "city:", "town");
  await shows("town:");
  expect(await workbench.save("server.ts")).toBe(before.replaceAll("city", "town"));
});

test("F2 on a field also renames the uses that only TypeScript sees", async () => {
  await rename("typed.ts", 'city"]', "town");
  await shows("town:");
  expect(await workbench.save("typed.ts")).toBe(TYPED.replaceAll("city", "town"));
});

test("the walkthrough shows each of its steps", async () => {
  await workbench.run("Welcome: Open Walkthrough");
  await workbench.page.getByPlaceholder("Select a walkthrough").waitFor();
  await workbench.pick("Get started with MCP Elicit");
  for (const [step, picture] of Object.entries({
    scaffold: "Describe the use case",
    preview: "Lisbon",
    check: "unknown-format",
    clients: "claude-code",
  })) {
    await workbench.page.locator(`.getting-started-step[data-step-id$="#${step}"] .step-title`).click();
    await workbench.webview.getByText(picture).first().waitFor();
    await workbench.screenshot(`walkthrough-${step}`);
  }
  await workbench.run("View: Close All Editors");
});

test("the lens opens the preview", async () => {
  await workbench.open("server.ts");
  await lens("Preview: 3 fields").click();
  await workbench.webview.getByLabel("City").waitFor();
});
