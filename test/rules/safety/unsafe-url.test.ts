import { expect, it } from "vitest";
import { checkClean, checkFindings, checkFix } from "../../support/checks";
import { inEachLanguage, typescript } from "../../support/requests";

const opening = (url) => `{ mode: "url", elicitationId: "e", message: "Sign in.", url: ${url} }`;

inEachLanguage("unsafe-url", ({ allows, fixed, reports }) => {
  it.each([
    ["/oauth/start", "error"],
    ["", "error"],
    ["https://", "error"],
    ["ftp://example.com/in", "warning"],
    ["http://localhost.example.com", "warning"],
    ["https://me:pw@example.com", "warning"],
    ["https://example.com/in?api_key=abc", "warning"],
    ["https://example.com/in#email=a%40example.com", "warning"],
  ])("reports %j as %s", async (url, severity) => {
    expect(await reports(opening(`«"${url}"»`))).toMatchObject([{ severity }]);
  });

  it.each([
    "https://example.com/reset-password?state=abc&response_type=token",
    "https://example.com/@team?scope=email&show_email=true",
    "http://localhost:8080/in",
    "http://127.0.0.1/in",
    "http://[::1]:9/in",
  ])("allows %s", (url) => allows(opening(`"${url}"`)));

  it("uses https", async () => {
    expect((await fixed("https", "unsafe", opening('"http://example.com/in"'))).url).toBe("https://example.com/in");
    expect((await fixed("https", "safe", opening('"example.com/in"'))).url).toBe("https://example.com/in");
  });
});

it.each([
  "`/in/${input.id}`",
  "`https://example.com/in?t=${input.accessToken}`",
  "`${input.base}/in?token=${input.t}`",
  "`https://example.com/u/${encodeURIComponent(input.user.email)}`",
])("reports %s", (url) => checkFindings("unsafe-url", typescript(opening(`«${url}»`))));

it.each([
  "input.url",
  "`${input.base}/in?flow=${input.id}`",
  "`http://${input.host}/in`",
  "`http://localhost:${input.port}`",
  "`https://example.com/u/${hash(input.email)}`",
])("allows %s", (url) => checkClean(typescript(opening(url))));

it("uses https in a template", async () => {
  const { text } = await checkFix("unsafe-url", "https", typescript(opening("`http://example.com/${input.id}`")));
  expect(text).toContain("`https://example.com/${input.id}`");
});
