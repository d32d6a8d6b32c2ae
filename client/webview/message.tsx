import type { JSX } from "preact";
import type { FormView } from "../../server/src/protocol/preview";

/** Who asks, and what. */
export function Message({ view: { server, tool, message } }: { readonly view: FormView }): JSX.Element | null {
  if (!message) return null;
  const asker = [server && `Server ${server}`, tool && `Tool ${tool}`].filter(Boolean).join(" · ");
  return (
    <div>
      {asker && <p class="asker">{asker}</p>}
      <p class="message">
        {message.map((part, place) =>
          typeof part === "string" ? (
            part
          ) : (
            <span key={place} class="unknown-part" title="Known only at run time">
              {`{${part.unknown}}`}
            </span>
          ),
        )}
      </p>
    </div>
  );
}
