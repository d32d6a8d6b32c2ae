import { openAtCaret } from "./caret";
import { findingsOf } from "./project";
import { expand } from "./snippets";

/** Completes at the ‸ in the first file. `accept` gives that file's text with one suggestion taken. */
export async function complete(marked, settings = {}) {
  const [name] = Object.keys(marked);
  const project = openAtCaret(marked, settings);
  await findingsOf(project);
  const { word, commaAt, suggestions = [] } = (await project.service.completions(project.caret)) ?? {};
  const accept = (label) => {
    const edit = { at: word, text: expand(suggestions.find((one) => one.label === label).text) };
    return project.edited(commaAt ? [{ at: commaAt, text: "," }, edit] : [edit])[name];
  };
  return { name, labels: suggestions.map(({ label }) => label), accept };
}
