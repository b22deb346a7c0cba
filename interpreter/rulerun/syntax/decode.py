"""Reading a file's bytes as text, the same in any locale."""

import codecs
import stat
import unicodedata
from pathlib import Path

from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.source import Source, Span, whole_file

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit: int, blame: Span | None = None) -> str:
    """The text of a file of at most `limit` bytes. `blame` is the place that asked for it."""
    where = blame or whole_file(str(path))
    subject = str(path) if blame else "this"
    try:
        if (unsaved := observer().unsaved(path)) is not None:
            data = unsaved.encode("utf-8", "replace")
        elif not stat.S_ISREG(mode := path.stat().st_mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise fault(where, "unreadable", f"{subject} is {kind}, not a file")
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise fault(where, "unreadable", f"there is no file {path}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise fault(where, "unreadable", f"cannot read {path}: {reason}") from None
    if len(data) > limit:
        raise fault(where, "limit", f"{subject} is past the limit on file size, {limit:,} bytes")
    return _decode(str(path), data)


def _decode(name: str, data: bytes) -> str:
    encoding = next((each for mark, each in _MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        start = len(tidied(data[: error.start].decode(encoding, "replace")))
        source = Source(name, tidied(data.decode(encoding, "replace")))
        message = f"this is not {encoding.upper()} text; save the file as UTF-8"
        raise fault(Span(source, start, start + 1), "encoding", message) from None
    if "\0" in text[:2]:
        message = "this looks like UTF-16 with no byte order mark; save the file as UTF-8"
        raise fault(whole_file(name), "encoding", message)
    return tidied(text)


def tidied(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
