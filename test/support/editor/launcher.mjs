#!/usr/bin/env node
// Takes the arguments that @vscode/test-electron gives to desktop VS Code, and does the same in code-server.
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { startInBrowser } from "./window.mjs";

const TIME_LIMIT = 20 * 60_000;

const { values, positionals } = parseArgs({ strict: false });
const { page, url, close } = await startInBrowser(dirname(values["user-data-dir"]), positionals[0]);

async function exit(code) {
  await close();
  process.exit(code);
}

setTimeout(exit, TIME_LIMIT, 1);
page.on("crash", () => exit(1));
await page.exposeFunction("codeAutomationLog", (_type, args) => console.log(...args));
await page.exposeFunction("codeAutomationExit", exit);

const remote = (option) => [option, `vscode-remote://${url.host}${values[option]}`];
url.searchParams.set("payload", JSON.stringify(["extensionDevelopmentPath", "extensionTestsPath"].map(remote)));
await page.goto(url.href, { timeout: 120_000 });
