import { _electron } from "playwright-core";
import { launchBrowser } from "../../../scripts/programs/browser.mjs";
import { startCodeServer } from "../../../scripts/programs/code-server.mjs";
import { profileArguments } from "../../../scripts/programs/profile.mjs";

const viewport = { width: 1400, height: 900 };

/** code-server and a blank page to show it in. */
export async function startInBrowser(profile, folder) {
  const [server, browser] = await Promise.all([startCodeServer(profile, { folder }), launchBrowser()]);
  const page = await browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const url = new URL(server.url);
  url.searchParams.set("folder", folder);
  return { page, url, close: () => browser.close().finally(server.stop) };
}

/** A Playwright page that shows the editor on `folder`. */
export async function openWindow({ desktop }, profile, folder) {
  if (!desktop) {
    const { page, url, close } = await startInBrowser(profile, folder);
    await page.goto(url.href, { timeout: 120_000 });
    return { page, close };
  }
  const args = [...profileArguments(profile), "--no-sandbox", "--skip-welcome", "--skip-release-notes", folder];
  const application = await _electron.launch({ executablePath: desktop.executable, args });
  const page = await application.firstWindow();
  await page.setViewportSize(viewport);
  return { page, close: () => application.close() };
}
