import { statSync } from "node:fs";
import { join } from "node:path";
import { writeVsix } from "../../../scripts/setup/vsix.mjs";
import { under } from "../support/results.mjs";

export default async function (folder) {
  const { size } = statSync(writeVsix(join(folder, "mcp-elicit.vsix")));
  return [under(2.5, { work: "Size of the .vsix", ours: size / 1e6, unit: "MB" })];
}
