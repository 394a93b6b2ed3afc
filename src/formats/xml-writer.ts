import XmlBuilder from "fast-xml-builder";

/** An element or a text node, in fast-xml-builder's `preserveOrder` form. */
export type XmlNode = Readonly<Record<string, unknown>>;

/** XML 1.0 cannot represent most control characters, so they become U+FFFD. */
const createEscaper = (special: RegExp) => (_name: string, value: unknown) =>
  String(value)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(special, (character) => `&#${character.charCodeAt(0)};`);

const builder = new XmlBuilder({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  suppressEmptyNode: true,
  format: true,
  indentBy: " ",
  // The builder's own escaping omits the whitespace characters that parsers normalise.
  processEntities: false,
  tagValueProcessor: createEscaper(/[&<>\r]/g),
  attributeValueProcessor: createEscaper(/[&<>\t\n\r]/g),
});

/** @param children Strings become text nodes. */
export function createElement(tag: string, attributes: object, ...children: (XmlNode | string)[]): XmlNode {
  const nodes = children.map((child) => (typeof child === "string" ? { "#text": child } : child));
  return { [tag]: nodes, ":@": attributes };
}

export const serializeXml = (...nodes: XmlNode[]): string => `${builder.build(nodes).trimStart()}\n`;
