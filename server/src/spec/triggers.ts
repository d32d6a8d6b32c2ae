/** The params of a URL request, alone in a JSON file, hold none of the words. */
const TRIGGER_WORDS = /elicit|requested_?schema|inputRequired|resumeSchema|"mode": ?"url"/i;

/** Text that may hold a request, a client handler or a suppression. Other text is not worth a parse. */
export function hasTriggerWord(text: string): boolean {
  return TRIGGER_WORDS.test(text);
}
