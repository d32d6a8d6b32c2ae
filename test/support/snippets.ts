/** A snippet as the editor inserts it when every placeholder keeps its default. */
export function expand(snippet) {
  const defaults = new Map([...snippet.matchAll(/\$\{(\d+):([^}]*)\}/g)].map(([, stop, text]) => [stop, text]));
  return snippet.replace(
    /\\([$}\\])|\$\{\d+:([^}]*)\}|\$(\d+)/g,
    (_, escaped, text, stop) => escaped ?? text ?? defaults.get(stop) ?? "",
  );
}
