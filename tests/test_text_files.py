import random
import sys

import pytest

from rtd_bot.errors import BotError
from rtd_bot.text_files import decode

WESTERN = "--- gm\nWelcome to the cave.\n--- Björn\n“Zoë’s café…” costs £5, à la crème.\n"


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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1250") for name in ("Jiří Dvořák", "Žofie Šťastná", "Paweł Wałęsa")),
        *(
            (name, "cp1252")
            for name in ("Hélène Lefèvre", "François Noël", "Éloïse", "Renée d’Été", "Søren Ågård")
        ),
    ],
)
def test_a_name_among_english_words_survives(name, encoding):
    text = (
        f"--- gm\nHi.\n--- a\nName: {name}\nCreature: Human\nAppearance: Tall\nPersonality: Kind\n"
    )
    assert decode(text.encode(encoding), "game.txt") == text


@pytest.mark.parametrize(
    "text",
    [
        "BM: hi",
        "a +AGE- b ~{<:Ky~}",
        "--- a\n\x1b[31mred\x1b$B!!",
        '<meta charset="koi8-r"> Zoë',
        "a\n" * 200_000 + "é",
    ],
    ids=["like a picture", "like UTF-7", "escapes", "a quoted tag", "a late accent"],
)
def test_utf8_is_taken_for_nothing_else(text):
    assert decode(text.encode(), "game.txt") == text


def test_utf8_does_not_load_the_detector(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert decode(WESTERN.encode("utf-8-sig"), "game.txt") == WESTERN


def test_line_ends():
    assert decode(b"a\r\nb\rc\n", "game.txt") == "a\nb\nc\n"


def test_one_bad_byte_does_not_spoil_utf8():
    assert decode(WESTERN.encode() + "é".encode()[:1], "game.txt") == WESTERN + "\ufffd"


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_empty(data):
    with pytest.raises(BotError, match=r"game\.txt is empty"):
        decode(data, "game.txt")


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", bytes(500), random.Random(1).randbytes(3000)],
    ids=len,
)
def test_binary(data):
    with pytest.raises(BotError, match=r"game\.txt is not a text file"):
        decode(data, "game.txt")
