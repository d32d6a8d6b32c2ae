/** What the code that a fix adds says when it stops the work. */
export const REASONS = {
  decline: "The user declined.",
  cancel: "The user cancelled.",
  refusal: "The user declined or cancelled.",
  no: "The user did not confirm.",
  empty: "The user gave no answer.",
  failure: "The user could not be asked to confirm.",
};
