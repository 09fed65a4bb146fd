"""Drafts, private commands and settings, and moving and checking a game."""

import json
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT


def test_a_draft_is_narrated_in_the_gms_editor_and_published(bot, monkeypatch):
    Path("editor.py").write_text(
        "import pathlib, sys\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "text = path.read_text(encoding='utf-8').replace('=== Odile ===', '=== Odile ===\\nA **blue** flame.')\n"
        "path.write_text(text, encoding='utf-8')\n"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py')
    bot("draft", "game.txt", "--edit")
    result = bot("publish", "game.txt").out
    assert "A [b]blue" in result
    assert bot("publish", "game.txt").out == bot("resolve", "game.txt").out == result


def test_draft_does_not_overwrite_another_file(bot):
    Path("notes.txt").write_text("My notes.")
    assert "notes.txt" in bot("draft", "game.txt", "-o", "notes.txt", status=1).err
    assert Path("notes.txt").read_text() == "My notes."


def test_an_override_prints_a_correction_and_show_the_round_as_it_stands(bot):
    bot("gm", "game.txt", "roll Pip: 1")
    bot("resolve", "game.txt")
    correction = bot("gm", "game.txt", "override", "Pip:", "5", "--format", "text").out
    assert "was [1] Epic Failure, now [5] Perfect Success" in correction
    assert "pot”\n[5] (set by the GM) " in bot("show", "game.txt", "--format", "text").out
    assert bot("show", "game.txt", "--round", 1, "--format", "text").out.startswith("Round 1\n")
    assert "no such round" in bot("show", "game.txt", "--round", 9, status=1).err


def test_a_world_file_with_a_wrong_line_changes_nothing(bot, stored):
    bot("resolve", "game.txt")
    before = stored()
    Path("world.txt").write_text("# The next room\nroom Larder\nnpc Rat: hp lots\n")
    assert "world.txt, line 3" in bot("gm", "game.txt", "world.txt", status=1).err
    assert stored() == before


def test_printed_settings_are_edited_and_given_back(bot):
    bot("settings", "-o", "rules.toml")
    text = Path("rules.toml").read_text(encoding="utf-8")
    Path("rules.toml").write_text(text.replace("# hp = 100", "hp = 30"), encoding="utf-8")
    assert "/30 HP" in bot("resolve", "game.txt", "--settings", "rules.toml").out
    assert "\nhp = 30" in bot("settings", "game.txt").out
    assert "no dice were rolled" in bot("resolve", "game.txt", "--settings", "rules.toml").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# Ours\n\nhp = 'lots'", ["line 3", "hp"]),
        ("hpp = 3", ["line 1", "hpp"]),
        ("hp = = 3", ["line 1"]),
        ("[forum]\npots = 'div'", ["line 2", "pots"]),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(bot, stored, text, words):
    Path("rules.toml").write_text(text)
    error = bot("resolve", "game.txt", "--settings", "rules.toml", status=1).err
    assert all(word in error for word in ("rules.toml", *words))
    assert stored() == {}


@pytest.mark.parametrize(
    "rules", sorted((ROOT / "fixtures" / "house-rules").glob("*.toml")), ids=lambda p: p.stem
)
def test_the_dice_of_each_house_rule_verify(bot, rules):
    Path("posted.txt").write_text(
        bot("resolve", "game.txt", "--settings", rules).out, encoding="utf-8"
    )
    assert "Brannoch" not in bot("verify", "posted.txt").out


def test_verify_lists_set_dice_and_fails_on_an_altered_one(bot):
    bot("gm", "game.txt", "roll Pip: 1")
    result = bot("resolve", "game.txt", "--format", "text").out
    Path("posted.txt").write_text(result, encoding="utf-8")
    assert "Pip" in bot("verify", "posted.txt").out
    place = result.index("\n[") + 2
    altered = f"{result[:place]}{int(result[place]) % 6 + 1}{result[place + 1 :]}"
    Path("posted.txt").write_text(altered, encoding="utf-8")
    assert "Brannoch" in bot("verify", "posted.txt", status=1).out


def test_an_exported_game_goes_on_elsewhere_with_the_same_dice(bot, monkeypatch, tmp_path):
    bot("resolve", "game.txt")
    bot("export", "game.txt", "moved.json")
    with Path("game.txt").open("a") as file:
        file.write("\n--- tuppence\n[do hide]\n")
    here = bot("resolve", "game.txt").out
    Path("there").mkdir()
    Path("game.txt").rename("there/game.txt")
    monkeypatch.setenv("RTD_BOT_HOME", str(tmp_path / "other"))
    assert "TRANSCRIPT" in bot("import", "moved.json", status=1).err
    bot("import", "moved.json", "there/game.txt")
    assert bot("resolve", "there/game.txt").out == here
    assert "--replace" in bot("import", "moved.json", "there/game.txt", status=1).err
    assert [(game["title"], game["round"]) for game in json.loads(bot("games", "--json").out)] == [
        ("Game", 3)
    ]


@pytest.mark.parametrize("damage", ["cut", "altered", "other"])
def test_a_damaged_export_is_named_and_imports_nothing(bot, monkeypatch, tmp_path, damage):
    bot("resolve", "game.txt")
    data = Path(bot("export", "game.txt").out.strip()).read_bytes()
    Path("bad.json").write_bytes(
        {"cut": data[:-99], "altered": data.replace(b"Pip", b"Pap"), "other": b"[]"}[damage]
    )
    monkeypatch.setenv("RTD_BOT_HOME", str(tmp_path / "other"))
    assert "bad.json" in bot("import", "bad.json", status=1).err
    assert bot("games", "--json").out == "[]\n"


def test_a_chronicle_has_every_round_and_no_secret(bot):
    bot("gm", "game.txt", "npc Lurking Badger: hp 5, in Great Oven")
    bot("resolve", "game.txt")
    bot("export", "game.txt", "story.html")
    bot("export", "game.txt", "story.html")
    page = Path("story.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("Round 1", "Round 2", "Flambé"))
    assert "Badger" not in page


def test_export_does_not_overwrite_another_file(bot):
    bot("resolve", "game.txt")
    assert "already there" in bot("export", "game.txt", "game.txt", status=1).err


def test_the_guide_is_in_the_venues_markup_and_fits_the_game(bot):
    assert "[b]How to play Roll to Dodge" in bot("guide", "game.txt").out
    dungeon = bot("guide", ROOT / "fixtures" / "email-dungeon.txt", "--format", "text").out
    assert "[butterfly" in dungeon
    assert "[cook" not in dungeon


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_save_them(bot, encoding):
    Path("rules.toml").write_text(
        "\n\n# Café rules\nHP\xa0=\xa030\xa0\n", encoding=encoding, newline="\r\n"
    )
    assert "/30 HP" in bot("resolve", "game.txt", "--settings", "rules.toml").out


def test_an_override_of_a_draft_in_a_file_prints_no_result(bot):
    bot("draft", "game.txt")
    ran = bot("gm", "game.txt", "override Pip: 5")
    assert not ran.out and "The draft has changed" in ran.err and "Paste" not in ran.err
    assert "[6] (set by the GM)" in bot("gm", "game.txt", "override Pip: 6", "--format", "text").out
