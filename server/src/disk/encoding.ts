import { isUtf8 } from "node:buffer";

type Encoding = "UTF-8" | "UTF-16LE" | "UTF-16BE" | "Shift_JIS" | "Latin-1";

interface Decoded {
  /** With no byte-order mark. */
  readonly text: string;
  readonly encoding: Encoding;
  readonly hasMark: boolean;
  /** Another encoding in which the same bytes make sense. */
  readonly rival?: Encoding;
}

const MARK = "\uFEFF";
const KANA = /[\u3041-\u30FF]/;
const KANJI_WORD = /[\u4E00-\u9FFF]{2}/;

/** None for a binary file. */
export function decode(bytes: Buffer): Decoded | undefined {
  const unicode = utf16Order(bytes) ?? (isUtf8(bytes) ? "UTF-8" : undefined);
  if (!unicode) return bytes.includes(0) ? undefined : decodeLegacy(bytes);
  const text = unicode === "UTF-8" ? bytes.toString() : new TextDecoder(unicode, { ignoreBOM: true }).decode(bytes);
  const hasMark = text.startsWith(MARK);
  return { text: hasMark ? text.slice(1) : text, encoding: unicode, hasMark };
}

/** The bytes of `text` in the manner of an existing file, or none where its encoding lacks a character. */
export async function encode(text: string, { encoding, hasMark }: Decoded): Promise<Buffer | undefined> {
  const marked = hasMark ? MARK + text : text;
  if (encoding === "UTF-8") return Buffer.from(marked);
  const { default: iconv } = await import("iconv-lite");
  const bytes = iconv.encode(marked, encoding);
  return iconv.decode(bytes, encoding, { stripBOM: false }) === marked ? bytes : undefined;
}

/** With no mark, source code in UTF-16 still shows itself: it starts with ASCII, so every other byte is zero. */
function utf16Order({ 0: a, 1: b, 2: c, 3: d }: Buffer): Encoding | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "UTF-16LE";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "UTF-16BE";
  return undefined;
}

/** An accented letter and the letter after it often spell a kanji, so only kana settle the matter. */
function decodeLegacy(bytes: Buffer): Decoded {
  const latin: Decoded = { text: bytes.toString("latin1"), encoding: "Latin-1", hasMark: false };
  const text = new TextDecoder("shift_jis").decode(bytes);
  if (text.includes("\uFFFD")) return latin;
  const japanese: Decoded = { text, encoding: "Shift_JIS", hasMark: false };
  if (KANA.test(text)) return japanese;
  return KANJI_WORD.test(text) ? { ...japanese, rival: "Latin-1" } : { ...latin, rival: "Shift_JIS" };
}
