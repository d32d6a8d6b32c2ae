import type { ClientTarget } from "../target";
import { cloudflareClient } from "./cloudflare";
import { sdkV1Client, sdkV2Client } from "./sdk";

/** In the order of detection: one that builds on another comes before it. */
export const CLIENT_TARGETS: readonly ClientTarget[] = [cloudflareClient, sdkV2Client, sdkV1Client];

export const DEFAULT_CLIENT_TARGET = sdkV2Client;
