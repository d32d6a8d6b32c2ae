import { it } from "vitest";
import { checkClean, checkFindings } from "../../support/checks";
import { form, inEachLanguage, typescript } from "../../support/requests";

inEachLanguage("link-in-form", ({ allows, reports }) => {
  const saying = (message) => form('a: { type: "string" }').replace('"Tell us more."', message);

  it.each([
    "Visit https://example.com/keys, then name the team.",
    "You are signed out. Sign in at https://example.com/in first.",
    "Create an account at https://example.com/join, then name it.",
    "Please open this page:\\nhttps://example.com/device",
    "Our [terms](https://example.com/terms) apply.",
    "https://example.com/in を開いてください。",
  ])("reports %s", (message) => reports(saying(`«"${message}"»`)));

  it.each([
    "Open https://example.com/report in the browser?",
    "About to open https://example.com/a. Go on?",
    "The site https://example.com did not answer. Give another.",
    "Check the address, e.g. https://example.com",
  ])("allows %s", (message) => allows(saying(`"${message}"`)));

  it("reads a field's labels", () =>
    reports(
      form(
        'a: { type: "boolean", description: «"See https://example.com/terms"» }, b: { type: "string", description: "Such as https://example.com" }',
      ),
    ));
});

it("reads a run-time part that is named as a link", async () => {
  const saying = (message) => typescript(form('a: { type: "string" }').replace('"Tell us more."', message));
  await checkFindings("link-in-form", saying("«`Go to ${input.authUrl} and approve.`»"));
  await checkClean(saying("`Go to ${input.city} by train.`"));
});
