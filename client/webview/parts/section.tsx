import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon";

interface SectionProps {
  readonly title: string;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
  readonly children: ComponentChildren;
}

export function Section({ title, isOpen, onToggle, children }: SectionProps): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={onToggle}>
          <Icon name={isOpen ? "chevron-down" : "chevron-right"} />
          {title}
        </button>
      </h2>
      {isOpen && children}
    </section>
  );
}
