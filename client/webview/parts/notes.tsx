import type { JSX } from "preact";
import type { Note } from "../../../server/src/protocol/preview";
import { Icon } from "./icon";

const TONES: Record<Note["tone"], { icon: string; label: string }> = {
  error: { icon: "error", label: "Error" },
  warning: { icon: "warning", label: "Warning" },
  unknown: { icon: "question", label: "Unknown" },
  info: { icon: "info", label: "Note" },
};

export function Notes({ notes, id }: { readonly notes: readonly Note[]; readonly id?: string }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" id={id}>
      {notes.map(({ tone, text }) => (
        <li key={text} class={`note ${tone}`}>
          <Icon name={TONES[tone].icon} />
          <span>
            <span class="spoken">{TONES[tone].label}: </span>
            {text}
          </span>
        </li>
      ))}
    </ul>
  );
}
