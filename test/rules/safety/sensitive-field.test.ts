import { expect, it } from "vitest";
import { checkClean, checkFindings } from "../../support/checks";
import { form, inEachLanguage, typescript } from "../../support/requests";

inEachLanguage("sensitive-field", ({ allows, reports }) => {
  const asking = (message, fields) => form(fields).replace("Tell us more.", message);

  it.each([
    '«apiKey»: { type: "string", pattern: "^k" }, region: { type: "string" }',
    '«a»: { type: "string", format: "password" }',
    '«a»: { type: "string", title: "暗証番号" }',
    '«dsn»: { type: "string", description: "Where to connect, with the user and password" }',
    '«queue»: { type: "string", description: "A URL such as amqp://me:secret@host" }',
    '«accountNo»: { type: "string", description: "Where the payout goes" }',
    '«mnemonic»: { type: "string", description: "Restores the wallet" }',
    '«pass»: { type: "string" }',
    '«authHeader»: { type: "string" }',
    '«otp»: { type: "integer" }',
    '«password»: { type: ["string", "null"] }',
    '«login»: { type: "object", properties: { password: { type: "string" } } }',
  ])("reports %s, and nothing lesser", (fields) => reports(form(fields)));

  it.each([
    'token: { type: "integer" }',
    'dsn: { type: "string", description: "A URL with no password. Never one like db://me:secret@host" }',
    'accountNo: { type: "string", description: "As on your invoice" }',
    'mnemonic: { type: "string", description: "Such as MOV" }',
    'busPass: { type: "string" }, pass: { type: "string", description: "The season ticket" }',
    'password: { type: "boolean" }',
    'apiKey: { type: "string", enum: ["live", "test"] }',
    'publicKey: { type: "string" }, secretName: { type: "string" }',
  ])("allows %s", (fields) => allows(form(fields)));

  it("blames the field that the message asks for", async () => {
    const [{ message }] = await reports(
      asking("Paste your API key.", 'team: { type: "string" }, «value»: { type: "string" }'),
    );
    expect(message).toMatch(/^The message asks for an API key/);
    await reports(asking("Enter your Stripe API key.", '«stripe»: { type: "string", title: "Stripe" }'));
    await reports(asking("We texted you a code. Type it here.", '«code»: { type: "string" }'));
    await reports(asking("同期にはアクセストークンが必要です。", '«value»: { type: "string" }'));
    await reports(asking("Enter the vault password.", '«unlock»: { type: "string" }'));
    await reports(asking("Enter your password.", '«password»: { type: "string" }, value: { type: "string" }'));
  });

  it("allows a message about a secret beside other fields", async () => {
    await allows(asking("Revoke this API key?", 'value: { type: "string" }'));
    await allows(asking("Enter your password later. First, pick a team.", 'team: { type: "string" }'));
    await allows(asking("Enter your API key?", 'value: { type: "boolean" }'));
  });

  it("allows a secret in URL mode", () =>
    allows('{ mode: "url", elicitationId: "e", message: "Enter your API key.", url: "https://example.com/keys" }'));
});

it("reads the known words of a template, and not the names of its values", async () => {
  const asking = (message, field) => typescript(form(field).replace('"Tell us more."', message));
  await checkFindings(
    "sensitive-field",
    asking("`Enter your ${input.service} access token`", '«value»: { type: "string" }'),
  );
  await checkClean(asking("`Type ${input.token} to confirm`", 'value: { type: "string" }'));
});

it.each([
  'askFor("Which account?", «"password"»);',
  'askFor(«"Paste your API key."», "value");',
  '((site) => askFor(`Sign in to ${site}.`, «"password"»))("shop");',
  'askAll([{ key: "host" }, { key: «"password"» }]);',
])("blames the caller of a wrapper in %s", (call) =>
  checkFindings(
    "sensitive-field",
    `const send = (message, properties) => server.elicitInput({ message, requestedSchema: { type: "object", properties } });
    const askFor = (message, name) => send(message, { [name]: { type: "string" } });
    function askAll(fields) {
      const missing = fields.filter((field) => !known[field.key]);
      if (missing.length === 0) return;
      const properties = {};
      for (const field of missing) properties[field.key] = { type: "string" };
      return send("Sign in.", properties);
    }
    return ${call}`,
  ),
);
