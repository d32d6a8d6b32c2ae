import { randomBytes } from "node:crypto";

/**
 * The panel's page. It holds none of the user's text, which arrives as messages and is only ever written as text.
 * `assets` is the address of the webview's bundle, and `origin` the source that the policy lets it come from.
 */
export function pageFor(assets: string, origin: string): string {
  const nonce = randomBytes(18).toString("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${origin}`,
    `font-src ${origin}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Form Preview</title>
    <link rel="stylesheet" href="${assets}/main.css">
  </head>
  <body>
    <script nonce="${nonce}" src="${assets}/main.js"></script>
  </body>
</html>`;
}
