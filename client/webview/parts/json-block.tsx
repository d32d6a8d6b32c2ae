import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { host } from "../host";
import { IconButton } from "./icon";

const COPIED_FOR_MS = 1500;

interface JsonBlockProps {
  readonly json: string;
  /** As in "Copy the reply". */
  readonly noun: string;
  readonly children: ComponentChildren;
}

/** JSON to read and copy, under a heading row. */
export function JsonBlock({ json, noun, children }: JsonBlockProps): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_FOR_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = (): void => void host.send({ type: "copy", text: json }).then(({ failure }) => setCopied(!failure));
  return (
    <div class="json">
      <div class="json-heading">
        {children}
        <IconButton icon={isCopied ? "check" : "copy"} label={`Copy the ${noun}`} onClick={copy} />
      </div>
      <pre>{json}</pre>
    </div>
  );
}
