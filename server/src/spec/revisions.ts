export const REVISIONS = ["2025-06-18", "2025-11-25", "2026-07-28"] as const;
export type Revision = (typeof REVISIONS)[number];

export type Feature =
  | "push"
  | "round-trip"
  | "url-mode"
  | "url-error"
  | "completion-notice"
  | "multi-select"
  | "titled-options"
  | "non-boolean-defaults";

const RICH_FORMS: readonly Feature[] = ["url-mode", "multi-select", "titled-options", "non-boolean-defaults"];

const FEATURES: Record<Revision, readonly Feature[]> = {
  "2025-06-18": ["push"],
  "2025-11-25": ["push", "url-error", "completion-notice", ...RICH_FORMS],
  "2026-07-28": ["round-trip", ...RICH_FORMS],
};

export function anyRevisionHas(revisions: readonly Revision[], feature: Feature): boolean {
  return revisions.some((revision) => FEATURES[revision].includes(feature));
}
