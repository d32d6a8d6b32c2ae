// A chat model whose replies a test writes. Only an extension that declares a vendor may register one.
const vscode = require("vscode");

exports.activate = () => ({
  /** `reply` gets the prompt. Returns a Disposable. */
  register: (reply) =>
    vscode.lm.registerLanguageModelChatProvider("scripted", {
      provideLanguageModelChatInformation: () => [
        {
          id: "one",
          name: "Scripted",
          family: "one",
          version: "1",
          maxInputTokens: 9999,
          maxOutputTokens: 9999,
          capabilities: {},
        },
      ],
      async provideLanguageModelChatResponse(_model, [message], _options, progress) {
        progress.report(new vscode.LanguageModelTextPart(await reply(message.content[0].value)));
      },
      provideTokenCount: async () => 1,
    }),
});
