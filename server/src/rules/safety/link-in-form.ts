import { alternatives, asString, get, type Value } from "../../model/value";
import { wordsOf } from "../../model/words";
import type { Report, Rule } from "../rule";

const LINK = /https?:\/\/[^\s)>"'。、を]{1,2000}|\bwww\.[\w-]{1,63}\.\w/g;
const REACH = 160;
const SENTENCE_END = /[.!?](?:\s|$)|[。？！]/;

/** An order to the user, and not a report of what the tool will do: "Open …", but not "About to open …". */
const INVITATION = new RegExp(
  "(?:^|[,:;(\\n]|\\b(?:please|then|and|or|first|now|can|must|need to)\\b)[\\s*\\d.)-]{0,8}" +
    "(?:click|visit|open|go to|head to|browse to|navigate to|follow|see|read|review|check|learn more|" +
    "(?:sign|log) ?(?:in|up)|authori[sz]e|authenticate|(?:get|find|create|generate|obtain) (?:one|it|yours?|an? (?:account|key|token))|register|download|pay)\\b|" +
    "\\b(?:click|by visiting|(?:this|the following|the) link|link below|more (?:info|information|details)|available at)\\b|\\]\\($|href=.?$",
  "i",
);
const INVITATION_AFTER =
  /^ to (?:sign|log|authori[sz]e|authenticate)|^.{0,20}(?:開いて|開き|アクセスして|クリック|ご覧|参照|ログインして|サインインして)/;
const EXAMPLE = /(?:\be\.g\.|\bexample|\bsuch as|\blike|例)[\s,:："'(]{0,4}$/i;

export const linkInForm: Rule = {
  id: "link-in-form",
  severity: "warning",
  summary: "A form's message or labels hold a link that is meant for clicking",
  form: (_, { question }) => linksIn(question.message),
  field: ({ schema }) => [...linksIn(get(schema, "title")), ...linksIn(get(schema, "description"))],
};

function linksIn(value: Value | undefined): Report[] {
  const message =
    "Clients do not make links in a form clickable, or check where they lead. Send the user there with a request in URL mode.";
  return (value ? alternatives(value) : [])
    .filter((one) => invitesClick(textOf(one)))
    .map(({ at }) => ({ at, message }));
}

/** A run-time part that is named as a link is read as one. */
function textOf(value: Value): string {
  if (value.kind !== "text") return asString(value) ?? "";
  const isLink = (source: string): boolean =>
    wordsOf(source)
      .slice(-3)
      .some((word) => /^(?:url|uri|link|href)$/.test(word));
  return value.parts
    .map((part) => (typeof part === "string" ? part : isLink(part.source) ? "https://…" : "…"))
    .join("");
}

function invitesClick(text: string): boolean {
  if (!text.includes("://") && !text.includes("www.")) return false;
  return [...text.matchAll(LINK)].some(({ 0: link, index }) => {
    const lead = text.slice(Math.max(0, index - REACH), index);
    const rest = text.slice(index + link.length - 1, index + link.length + REACH);
    const isQuestion = /[?？]/.test(SENTENCE_END.exec(rest)?.[0] ?? "");
    if (isQuestion || EXAMPLE.test(lead)) return false;
    const before =
      lead
        .trimEnd()
        .replace(/[.。]$/, "")
        .split(SENTENCE_END)
        .at(-1) ?? "";
    return (
      INVITATION.test(before) || INVITATION_AFTER.test(rest.slice(1)) || INVITATION_AFTER.test(`${before}`.slice(-30))
    );
  });
}
