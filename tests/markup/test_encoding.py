import random

import pytest

from rtd_bot.errors import BotError
from rtd_bot.markup.encoding import decode

WESTERN = "--- Björn\n“Zoë’s café…” costs £5, à la crème.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        ("--- gm\nГоблин прячется в темноте и ждёт героев у старого колодца.\n", "cp1251"),
        ("--- gm\nŁukasz idzie przez ciemną jaskinię, żeby znaleźć światło.\n", "cp1250"),
        ("--- gm\n暗い洞窟の中で、ゴブリンが静かに待っている。\n", "cp932"),
    ],
)  # fmt: skip
def test_encodings(text, encoding):
    assert decode(text.encode(encoding), "game.txt") == text


def test_line_ends():
    assert decode(b"a\r\nb\rc\n", "game.txt") == "a\nb\nc\n"


def test_one_bad_byte_does_not_spoil_utf8():
    assert decode(WESTERN.encode() + "é".encode()[:1], "game.txt") == WESTERN + "\ufffd"


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_empty(data):
    with pytest.raises(BotError, match=r"game\.txt is empty"):
        decode(data, "game.txt")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", bytes(500), random.Random(1).randbytes(3000)], ids=len
)
def test_binary(data):
    with pytest.raises(BotError, match=r"game\.txt is not a text file"):
        decode(data, "game.txt")
