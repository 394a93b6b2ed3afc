// `JSON.parse` cannot be interrupted, and 64 MB of "{}," costs it many seconds and gigabytes.

/** Each is well above what the longest replay holds, which has a command for every tick. */
const JSON_LIMITS = { containers: 2_000_000, values: 12_000_000, depth: 1000, fields: 50_000 };

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\,:[]{}',
  (character) => character.charCodeAt(0),
);

/** Scans `text` once. Returns a message for the first of `JSON_LIMITS` that it exceeds, or null. */
export function findJsonLimitError(text: string): string | null {
  /** By depth: the number of fields so far in the object that is open at that depth. */
  const fieldCounts = new Uint32Array(JSON_LIMITS.depth + 1);
  let containerCount = 0;
  let valueCount = 0;
  let depth = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === QUOTE) {
      for (offset++; offset < text.length && text.charCodeAt(offset) !== QUOTE; offset++)
        if (text.charCodeAt(offset) === BACKSLASH) offset++;
    } else if (code === COMMA) {
      if (++valueCount > JSON_LIMITS.values) return `it has more than ${JSON_LIMITS.values} values`;
    } else if (code === COLON) {
      if (++fieldCounts[depth] > JSON_LIMITS.fields)
        return `an object in it has more than ${JSON_LIMITS.fields} fields`;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++containerCount > JSON_LIMITS.containers)
        return `it has more than ${JSON_LIMITS.containers} lists and objects`;
      if (++depth > JSON_LIMITS.depth) return `it is nested to more than ${JSON_LIMITS.depth} levels`;
      fieldCounts[depth] = 0;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
  return null;
}
