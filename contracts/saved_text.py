"""From a file as it was saved to the text in which every role counts lines and columns."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import ByteText

_UTF8_MARK: Final = "\xef\xbb\xbf"
_END_OF_FILE: Final = "\x1a"
# The first mark of UTF-32 starts with that of UTF-16.
_WIDE_MARKS: Final = {
    "\xff\xfe\0\0": "UTF-32LE",
    "\0\0\xfe\xff": "UTF-32BE",
    "\xff\xfe": "UTF-16LE",
    "\xfe\xff": "UTF-16BE",
}


def plain_text(saved: ByteText) -> ByteText:
    """The text with LF at each line's end, and with no byte-order mark or final Ctrl-Z.

    A column counts its bytes. The gate refuses a wide encoding, but that too is turned into UTF-8
    here, so that the refusal is the only error.
    """
    encoding = wide_encoding(saved)
    if encoding is not None:
        saved = saved.encode("latin-1").decode(encoding, "replace").encode().decode("latin-1")
    text = saved.removeprefix(_UTF8_MARK)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _END_OF_FILE in text:
        end = text.find(_END_OF_FILE, len(text.rstrip(_END_OF_FILE + "\n")))
        if end >= 0:
            text = text[:end]
    return text


def wide_encoding(saved: ByteText) -> str | None:
    """The name of the file's encoding, if that is UTF-16 or UTF-32."""
    for mark, encoding in _WIDE_MARKS.items():
        if saved.startswith(mark):
            return encoding
    # C starts with two ASCII characters, so without a mark the zero bytes tell.
    zeros = [byte == "\0" for byte in saved[:4]]
    if zeros == [False, True, False, True]:
        return "UTF-16LE"
    return "UTF-16BE" if zeros == [True, False, True, False] else None
