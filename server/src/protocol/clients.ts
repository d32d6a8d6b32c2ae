import type { ClientId, Verdict } from "../spec/clients";

/** How every client fares with one request, and why, for the one that is picked. */
export interface ClientsView {
  readonly strip: readonly ClientVerdict[];
  /** The clients that this request breaks and that the configuration does not name. */
  readonly unwatched: readonly ClientId[];
  readonly picked?: { readonly id: string; readonly label: string; readonly claims: readonly ClaimView[] };
}

export interface ClientVerdict {
  /** A client has one id for each way in which it draws requests. */
  readonly id: string;
  readonly label: string;
  readonly verdict: Verdict;
}

export interface ClaimView {
  readonly verdict: Verdict;
  readonly text: string;
  /** The version or date seen, or that the claim is inferred or unknown. */
  readonly standing: string;
  readonly sources: readonly { readonly label: string; readonly url: string }[];
}
