import type { JSX } from "preact";
import type { FormView, Part, Phrase } from "../../server/src/protocol/preview";
import type { Drafts } from "./form/drafts";
import { Form } from "./form/form";
import { LinkCard } from "./form/link-card";
import { Notes } from "./parts/notes";

interface RequestProps {
  readonly view: FormView;
  readonly drafts: Drafts;
  readonly onChange: (drafts: Drafts) => void;
  readonly onReveal: (part: Part) => void;
}

/** What the user meets under the message: a form, or a link. */
export function Request({ view, drafts, onChange, onReveal }: RequestProps): JSX.Element {
  const { notes, body, actions } = view;
  return (
    <>
      {body.kind === "link" ? (
        <LinkCard link={body.link} notes={notes} actions={actions} onReveal={() => onReveal("url")} />
      ) : (
        <Notes notes={notes} />
      )}
      {body.kind === "form" && (
        <Form fields={body.fields} actions={actions} drafts={drafts} onChange={onChange} onReveal={onReveal} />
      )}
    </>
  );
}

export function Message({ phrase }: { readonly phrase: Phrase }): JSX.Element {
  return (
    <p class="message">
      {phrase.map((part, place) =>
        typeof part === "string" ? (
          part
        ) : (
          <span key={place} class="unknown-part" title="Known only at run time">
            {`{${part.unknown}}`}
          </span>
        ),
      )}
    </p>
  );
}
