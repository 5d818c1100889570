"""What every exported file begins with, and why one may be refused before its content is read."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

import msgspec

from campaign import limits
from campaign.engine.errors import Refused

VERSION = 1
LONGEST_COMPLAINT = 300
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


@dataclass(frozen=True)
class Format:
    noun: str
    megabytes: int
    imported_from: str

    @property
    def name(self) -> str:
        return f"tenday-{self.noun}"


CAMPAIGN = Format("campaign", limits.CAMPAIGN_FILE, "your list of campaigns")
CHARACTER = Format("character", limits.CHARACTER_FILE, "a campaign’s list of characters")


class Header(msgspec.Struct):
    format: str
    version: int


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Whatever is wrong in the block is refused under the name of that part of the file."""
    try:
        yield
    except (ValueError, msgspec.DecodeError) as error:
        raise damaged(part, error) from None


def damaged(part: str, cause: object) -> Refused:
    words = str(cause).replace("`$.", "`").replace(" - at ", " at ")[:LONGEST_COMPLAINT]
    return Refused(f"The file is damaged, in {part}: {words.rstrip('.')}.")


def content_of(file: IO[bytes], expected: Format) -> bytes:
    """The file's JSON, once it is known to be whole, of the expected kind, and not too new."""
    if file.seek(0, 2) > expected.megabytes * 2**20:
        raise Refused(f"The file is over the limit of {expected.megabytes} MB for a {expected.noun}.")
    file.seek(0)
    content = file.read().removeprefix(codecs.BOM_UTF8)
    header = _header(content, expected)
    for other in (CAMPAIGN, CHARACTER):
        if header.format == other.name != expected.name:
            raise Refused(f"That file holds a {other.noun}. Import it from {other.imported_from}.")
    if header.format != expected.name or header.version < 1:
        raise _foreign(expected)
    if header.version > VERSION:
        raise Refused("The file comes from a newer Tenday. Ask the host to upgrade this one first.")
    if b"\\u0000" in content and _NUL.search(content):
        raise damaged("one of its texts", "it holds a NUL character")
    return content


def _header(content: bytes, expected: Format) -> Header:
    if not content or content.isspace():
        raise Refused("The file is empty.")
    try:
        return msgspec.json.decode(content, type=Header)
    except (msgspec.ValidationError, RecursionError):
        raise _foreign(expected) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "truncated" in str(error):
            raise Refused("The file is cut short. Download or copy it again.") from None
        if expected.name.encode() in content:
            raise damaged("its punctuation", error) from None
        raise _foreign(expected) from None


def _foreign(expected: Format) -> Refused:
    return Refused(f"That is not a {expected.noun} exported from Tenday, which is a JSON file in UTF-8.")
