import type { JSX } from "preact";
import type { FormView, Part } from "../../server/src/protocol/preview";
import type { Drafts } from "./form/drafts";
import { Form } from "./form/form";
import { LinkCard } from "./form/link-card";
import { ReplyView } from "./form/replies";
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
  const client = view.clients.picked?.label;
  if (body.kind === "link") {
    return (
      <LinkCard link={body.link} notes={notes} actions={actions} client={client} onReveal={() => onReveal("url")} />
    );
  }
  return (
    <>
      <Notes notes={notes} />
      {body.kind === "form" ? (
        <Form
          fields={body.fields}
          drawing={view}
          client={client}
          drafts={drafts}
          onChange={onChange}
          onReveal={onReveal}
        />
      ) : (
        <ReplyView client={client} reply={body.reply && { action: body.reply }} />
      )}
    </>
  );
}
