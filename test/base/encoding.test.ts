import { expect, it } from "vitest";
import { decodeText } from "../../judge/base/encoding.ts";

const TEXT = "prijs: 5 € voor één\r\n";
const wide = (text: string) => Buffer.from(text, "utf16le");

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16", wide(`\uFEFF${TEXT}`)],
  ["big-endian UTF-16", wide(`\uFEFF${TEXT}`).swap16()],
  ["UTF-16 without a mark", wide(TEXT)],
  ["big-endian UTF-16 without a mark", wide(TEXT).swap16()],
  ["Windows-1252", Buffer.from(TEXT.replace("€", "\x80"), "latin1")],
])("reads %s", (_, bytes) => {
  expect(decodeText(bytes)).toBe("prijs: 5 € voor één\n");
});
