import { expect, test } from "vitest";
import { parseXml } from "../../src/formats/tiled/xml.ts";
import { createElement, serializeXml } from "../../src/formats/xml-writer.ts";

test.each(["<a b=\"&amp;\" c='d'/>]]>", "a\tb\r\nc", "$& 😀", "true"])(
  "%j round-trips as an attribute and as text",
  (value) => {
    const { attributes, text } = parseXml(serializeXml(createElement("a", { value }, value)));
    expect([attributes.value, text]).toEqual([value, value]);
  },
);

test("characters that XML cannot represent become U+FFFD", () => {
  expect(serializeXml(createElement("a", { b: "\0" }, "\ud800\uffff"))).toBe(
    '<a b="\ufffd">\ufffd\ufffd</a>\n',
  );
});
