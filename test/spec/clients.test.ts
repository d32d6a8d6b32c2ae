import { expect, test } from "vitest";
import { CLIENT_IDS, claimOn, SURFACES, standingOf, surfacesBrokenBy } from "../../server/src/spec/clients";
import { SOURCES } from "../../server/src/spec/clients/sources";
import { clientsPage } from "./clients-page";

const claims = SURFACES.flatMap((surface) => surface.claims);

test("the docs' page is current", async () => {
  await expect(clientsPage()).toMatchFileSnapshot("../../docs/clients.md");
});

test("every client has a surface", () => {
  expect(new Set(SURFACES.map(({ client }) => client))).toEqual(new Set(CLIENT_IDS));
});

test.each(SURFACES)("$label has a claim on each mode, and no two on one construct", (surface) => {
  const constructs = surface.claims.map(({ on }) => on);
  expect(constructs).toEqual(expect.arrayContaining(["form", "url"]));
  expect(new Set(constructs).size).toBe(constructs.length);
});

test("whatever is claimed has a source, and every source is used", () => {
  expect(claims.filter(({ evidence, sources }) => evidence !== "unknown" && sources.length === 0)).toEqual([]);
  expect(new Set(claims.flatMap(({ sources }) => sources))).toEqual(new Set(Object.keys(SOURCES)));
});

test("every fault has an effect for the preview to draw", () => {
  expect(claims.filter(({ verdict, effect }) => ["broken", "degraded"].includes(verdict) && !effect)).toEqual([]);
});

test("a claim says how far it can be trusted", () => {
  const codex = SURFACES.find(({ id }) => id === "codex");
  expect(["number", "root-title", "root-description", "url"].map((on) => standingOf(claimOn(codex, on)))).toEqual([
    "seen in 0.151.0",
    "seen 2026-09-16",
    "inferred from commit 0566ca8",
    "unknown as of 0.148.0-alpha.15",
  ]);
});

test("finds who is broken among the given clients only", () => {
  const broken = surfacesBrokenBy("multi-choice", ["vscode", "goose"]);
  expect(broken.map(({ id }) => id)).toEqual(["goose-desktop", "goose-terminal"]);
});
