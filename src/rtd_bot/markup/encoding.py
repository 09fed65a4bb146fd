"""The text of a file that a person saved, in whatever encoding their editor chose."""

import codecs
import re

from rtd_bot.errors import BotError

# UTF-32 first: its little-endian mark starts like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_WESTERN = re.compile(r"[À-ÿ]{3}|[\x80-\xff]{5}|[¤¦¨¬¯¸¹³¥£][^\W\d]|[\x81\x8d\x8f\x90\x9d]")
_WITH_NULS = ["utf_16_le", "utf_16_be", "utf_8"]
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8_r", "cp932", "gb18030", "big5",
           "euc_kr", "euc_jp", "mac_roman"]  # fmt: skip


def decode(data: bytes, name: str) -> str:
    """The text, with `\\n` for every kind of line end. `name` is what an error calls the file."""
    text = _decoded(data)
    sample = "" if text is None else text[:8192]
    if text is None or len(_CONTROLS.findall(sample)) > len(sample) // 50:
        raise BotError(f"{name} is not a text file. Save it as plain text, in UTF-8 if you are asked.")
    if not text.strip():
        raise BotError(f"{name} is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _decoded(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if b"\0" not in data:
        text = data.decode(errors="replace")
        bad = text.count("\ufffd")
        # UTF-8, perhaps with a few bad bytes where it was cut short or pasted together.
        if len(text) - len(text.encode("ascii", errors="ignore")) >= 4 * bad:
            return text
        # The detector errs on English with a few accents and curly quotes, which is the commonest case by far.
        if not _NOT_WESTERN.search(data.decode("latin-1")):
            return data.decode("cp1252")
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_WITH_NULS if b"\0" in data else _LEGACY).best()
    return str(best) if best else None
