import { CLIENT_IDS, claimOn, SURFACES, sourcesOf, standingOf } from "../../server/src/spec/clients";
import { CONSTRUCTS } from "../../server/src/spec/clients/claims";

const OVERVIEW = ["form", "url", "empty-form", "root-title", "number", "format", "titled-choice", "multi-choice"];

const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

function overviewCell(surface, construct) {
  const claim = claimOn(surface, construct) ?? claimOn(surface, `${construct}-among-others`);
  const verdict = (claim ?? claimOn(surface, "form")).verdict;
  if (!claim && verdict === "broken") return "";
  return (verdict === "broken" ? "**broken**" : verdict) + (claim?.evidence === "inferred" ? " (inferred)" : "");
}

function section(surface) {
  const rows = surface.claims.map((claim) => [
    CONSTRUCTS[claim.on],
    claim.verdict,
    `It ${claim.says}.`,
    standingOf(claim),
    sourcesOf(claim)
      .map(({ label, url, seen }) => `[${label}](${url} "${seen}")`)
      .join("; "),
  ]);
  const actions = surface.actions.map((action) => `\`${action}\``).join(", ") || "none";
  return `## ${surface.label}

Id: \`${surface.client}\`. Actions that the user can give: ${actions}.

${table(["Given", "Verdict", "What it does", "Evidence", "Sources"], rows)}
`;
}

/** The text of `docs/clients.md`. */
export function clientsPage() {
  const overview = SURFACES.map((surface) => [surface.label, ...OVERVIEW.map((on) => overviewCell(surface, on))]);
  return `<!-- Generated from server/src/spec/clients. To update: npx vitest run test/spec/clients --update -->

# Clients

A valid form can still fail in a client. This page is the table behind the preview's client picker, the
[\`client-compat\`](rules/client-compat.md) rule and the scaffold's portable forms. List the clients that you support in
\`mcp-elicit.json\`, or pass \`--client\`:

\`\`\`json
{ "clients": ["vscode", "codex"] }
\`\`\`

The ids are ${CLIENT_IDS.map((id) => `\`${id}\``).join(", ")}.

No client was run for this table. Each claim comes from a client's source or from a dated report, and holds for the
version, date or commit that it gives. An *inferred* claim follows from such sources, but none states it.

| Verdict | Meaning |
| --- | --- |
| works | No fault is known |
| degraded | A label or a check is lost, but the user can answer |
| broken | The user may go unasked, or be unable to give a valid answer |
| unknown | It has not been seen |

${table(["Client", ...OVERVIEW.map((on) => CONSTRUCTS[on])], overview)}

The most portable form has only text, booleans and plain enums, no root title or description, and keys that read well as
labels. For a confirmation, use one required choice of two values, with the safe one first.

${SURFACES.map(section).join("\n")}`;
}
