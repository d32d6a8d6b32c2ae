import type { JSX } from "preact";
import type { ViewOptions, Wire } from "../../server/src/protocol/preview";
import { REVISIONS } from "../../server/src/spec/revisions";
import { Select } from "./form/controls";
import { JsonBlock } from "./parts/json-block";
import { Notes } from "./parts/notes";
import { Section } from "./parts/section";

interface WireProps {
  readonly wire: Wire | undefined;
  readonly isOpen: boolean;
  readonly onChoose: (revision: ViewOptions["revision"]) => void;
}

export function WireSection({ wire, isOpen, onChoose }: WireProps): JSX.Element {
  return (
    <Section title="Request on the wire" isOpen={isOpen} onToggle={() => onChoose(isOpen ? undefined : "auto")}>
      {wire && (
        <>
          <Notes notes={wire.notes} />
          <JsonBlock noun="request" json={wire.json}>
            <label for="revision">Revision</label>
            <Select
              wiring={{ id: "revision" }}
              labels={REVISIONS}
              index={REVISIONS.indexOf(wire.revision)}
              onChange={(index) => onChoose(REVISIONS[index])}
            />
          </JsonBlock>
        </>
      )}
    </Section>
  );
}
