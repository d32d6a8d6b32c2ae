import type { JSX } from "preact";
import type { OptionEdit } from "../../../server/src/protocol/builder";
import { Icon, IconButton } from "../parts/icon";
import { TextBox } from "./text-box";
import type { ChangeField } from "./use-editor";

interface OptionsProps {
  readonly options: readonly OptionEdit[];
  readonly change: ChangeField;
}

export function Options({ options, change }: OptionsProps): JSX.Element {
  const update = (updated: (current: readonly OptionEdit[]) => readonly OptionEdit[]): Promise<boolean> =>
    change((field) => ({ op: "options", field: field.name, value: updated(field.options) }));
  const amend = (place: number, part: Partial<OptionEdit>): Promise<boolean> =>
    update((current) => current.map((option, other) => (other === place ? { ...option, ...part } : option)));

  return (
    <div class="options">
      {options.map(({ value, title }, place) => (
        <div class="option" key={place}>
          <TextBox
            value={value}
            wiring={{ "aria-label": `Value of option ${place + 1}` }}
            onCommit={(value) => amend(place, { value })}
          />
          <TextBox
            value={title ?? ""}
            placeholder="Title"
            wiring={{ "aria-label": `Title of option ${place + 1}` }}
            onCommit={(title) => amend(place, { title: title || undefined })}
          />
          <IconButton
            icon="arrow-up"
            label={`Move option ${place + 1} up`}
            disabled={place === 0}
            onClick={() =>
              update((current) => current.toSpliced(place - 1, 2, ...current.slice(place - 1, place + 1).reverse()))
            }
          />
          <IconButton
            icon="close"
            label={`Remove option ${place + 1}`}
            disabled={options.length === 1}
            onClick={() => update((current) => current.toSpliced(place, 1))}
          />
        </div>
      ))}
      <button
        type="button"
        class="link with-icon"
        onClick={() => update((current) => [...current, freshOption(current)])}
      >
        <Icon name="add" />
        Add option
      </button>
    </div>
  );
}

function freshOption(options: readonly OptionEdit[]): OptionEdit {
  const taken = new Set(options.map(({ value }) => value));
  let count = options.length + 1;
  while (taken.has(`option${count}`)) count++;
  return { value: `option${count}` };
}
