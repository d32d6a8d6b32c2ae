export const CLIENT_IDS = [
  "vscode",
  "claude-code",
  "codex",
  "cursor",
  "goose",
  "inspector",
  "mcpjam",
  "cloudflare-agents",
  "gemini-cli",
  "zed",
] as const;
export type ClientId = (typeof CLIENT_IDS)[number];
