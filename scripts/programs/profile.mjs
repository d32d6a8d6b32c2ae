import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A profile is a folder that keeps an editor's settings and extensions apart from the user's own. */
export const profileArguments = (profile) => [
  `--user-data-dir=${join(profile, "data")}`,
  `--extensions-dir=${join(profile, "extensions")}`,
  "--disable-workspace-trust",
  "--disable-telemetry",
];

const UNDISTURBED = {
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  "update.mode": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

export function writeSettings(profile, settings) {
  const folder = join(profile, "data", "User");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "settings.json"), JSON.stringify({ ...UNDISTURBED, ...settings }, null, 2));
}
