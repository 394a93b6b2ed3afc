import { type ValidationError, XMLParser, XMLValidator } from "fast-xml-parser";
import { FormatError, quoteText } from "../reading.ts";

/** The parser's form: the tag's name holds its children, and ":@" its attributes. */
type Node = Record<string, unknown>;

export interface Element {
  readonly tag: string;
  readonly attributes: Record<string, string>;
  readonly children: Element[];
  readonly text: string;
}

/** The parser cannot be interrupted, and reads this many of each in under a second. */
const LIMITS = [
  { max: 250_000, what: "tags and attributes", pattern: /<[^/]|=\s?["']|&/g },
  { max: 600_000, what: "words", pattern: /\s\S/g },
];
const MAX_DEPTH = 100;

/** The name of the outermost tag, found without parsing, or "" if there is no tag. */
export function findRootTag(text: string): string {
  for (const [, tag] of text.matchAll(/<!--[^]*?(?:-->|$)|<([^\s<>/?!]+)/g)) if (tag) return tag;
  return "";
}

/** The outermost element of an XML file. */
export function parseXml(text: string): Element {
  assertXmlLimits(text);
  const validationResult = XMLValidator.validate(text);
  if (validationResult !== true) throw new FormatError(describeXmlError(validationResult.err, text));
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignorePiTags: true,
    ignoreDeclaration: true,
    parseTagValue: false,
    trimValues: false,
    // This is what turns on numeric references, such as &#10;.
    htmlEntities: true,
    maxNestedTags: MAX_DEPTH,
  });
  let root: Element | undefined;
  try {
    [root] = toElements(parser.parse(text));
  } catch (error) {
    if (/nested/i.test((error as Error).message))
      throw new FormatError(`its tags are nested more than ${MAX_DEPTH} deep`);
  }
  if (!root) throw new FormatError("not valid XML: a tag, a comment or a declaration is malformed");
  return root;
}

/** Scans `text` quickly, and throws if it declares entities or exceeds `LIMITS`. */
function assertXmlLimits(text: string): void {
  if (text.includes("<!ENTITY")) throw new FormatError("it declares XML entities, which no Tiled map does");
  for (const { max, what, pattern } of LIMITS) {
    pattern.lastIndex = 0;
    for (let count = 1; pattern.test(text); count++) {
      if (count > max)
        throw new FormatError(
          `it has more than ${max} ${what}; save it as JSON, or with its tiles as Base64`,
        );
    }
  }
}

/** The validator's messages are written for programmers, and may quote any amount of the file. */
function describeXmlError({ code, msg, line }: ValidationError["err"], text: string): string {
  const [openingTag, closingTag] = Array.from(msg.matchAll(/'([^']*)'/g), ([, name]) => quoteText(name));
  const isTruncated =
    /^(Unclosed tag|Invalid '\[)/.test(msg) || text.lastIndexOf("<") > text.lastIndexOf(">");
  if (isTruncated) return "not valid XML: it ends before its tags are closed, so it may have been cut off";
  const cause = msg.startsWith("Expected closing tag")
    ? `the tag ${openingTag} is closed as ${closingTag}`
    : (CAUSES[code] ?? "a tag is malformed");
  return `line ${line}: not valid XML: ${cause}`;
}

const CAUSES: Readonly<Record<string, string>> = {
  InvalidAttr: 'an attribute is repeated, or is not written as name="value"',
  InvalidChar: "there is text outside the outermost tag, or an & that should be &amp;",
  InvalidXml: "a file must have one outermost tag, and any declaration at its very start",
};

function toElements(nodes: Node[]): Element[] {
  return nodes.flatMap(({ ":@": attributes = {}, ...rest }) => {
    const [[tag, children]] = Object.entries(rest) as [string, Node[]][];
    if (tag === "#text") return [];
    const text = children.map((child) => child["#text"] ?? "").join("");
    return [{ tag, attributes: attributes as Element["attributes"], children: toElements(children), text }];
  });
}
