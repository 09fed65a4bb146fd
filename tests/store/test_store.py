import json

import pytest

from rtd_bot.errors import BotError
from rtd_bot.referee import keeping
from rtd_bot.store import archive
from rtd_bot.store.library import Library
from tests.helpers import Table


@pytest.fixture
def table():
    table = Table()
    table.play(ann="[do hum]")
    table.play(ann="[attack Troll]")
    table.gm("override Ysolde: 5", post=True)
    return table


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "one digit": lambda data: data.replace(b'"round":2', b'"round":7', 1),
    "other JSON": lambda data: b"[1, 2]",
    "no rows": lambda data: b"{}",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_head_is_named_and_kept_and_the_way_back_works(table, damage):
    folder, head = table.session().stored()
    folder.head_file.write_bytes(damaged := DAMAGE[damage](folder.head_file.read_bytes()))
    with pytest.raises(BotError, match=r"game\.json is damaged.*last-round\.json"):
        table.resolve(post=True)
    assert folder.head_file.read_bytes() == damaged
    folder.head_file.write_bytes(folder.backup_file.read_bytes())
    table.resolve(post=True)
    assert table.state == head.game.state
    assert len(table.posted()) == 3


def test_a_lost_head_does_not_start_the_game_over(table):
    table.session().stored()[0].head_file.unlink()
    with pytest.raises(BotError, match=r"game\.json is missing"):
        table.resolve(post=True)


def test_a_damaged_round_is_named_and_the_game_goes_on(table):
    folder, head = table.session().stored()
    folder.revision_file(head.game.last).write_bytes(b"{")
    with pytest.raises(BotError, match=r"000003\.json is damaged"):
        table.gm("undo")
    table.say("gm", "[gm undo]")
    assert "Round 3" in table.play(ann="[wait]")


def test_a_newer_format_is_refused(table):
    folder, _ = table.session().stored()
    folder.head_file.write_bytes(folder.head_file.read_bytes().replace(b'"format":1', b'"format":2', 1))
    with pytest.raises(BotError, match=r"format 2.*Upgrade"):
        table.resolve()


def test_a_correction_or_an_undo_erases_nothing(table):
    folder, _ = table.session().stored()
    before = [folder.get(number) for number in (1, 2, 3)]
    table.gm("undo")
    table.gm("resolve")
    assert [folder.get(number) for number in (1, 2, 3)] == before
    assert before[2].replaces == 2


def test_half_a_surrogate_pair_cannot_stop_a_game(table):
    table.say("ann", "[do hum \ud83d]", name="ann\ud83d")
    assert "Round 3" in table.play()


def test_a_game_is_found_by_any_of_its_names():
    library = Library()
    folder = library.claim(["a", "b"])
    assert library.claim(["c", "b"]).path == library.find(["c"]).path == folder.path
    assert library.find(["d"]) is None


def exported(table, tmp_path):
    path = tmp_path / "export.json"
    path.write_bytes(archive.pack(*table.session().stored()))
    return path


def test_an_export_goes_on_elsewhere_with_the_same_dice(table, tmp_path, monkeypatch):
    path = exported(table, tmp_path)
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False), encoding="utf-8")
    table.say("bob", "[attack Troll]")
    here, rounds = table.resolve(), table.rounds
    monkeypatch.setenv("RTD_BOT_HOME", str(tmp_path / "elsewhere"))
    keeping.import_game(path)
    assert (table.resolve(), table.rounds) == (here, rounds)


def test_an_import_replaces_a_game_only_when_asked_and_keeps_it(table, tmp_path):
    path = exported(table, tmp_path)
    table.play(ann="[wait]")
    with pytest.raises(BotError, match="--replace"):
        keeping.import_game(path)
    assert len(table.rounds) == 3
    _, aside = keeping.import_game(path, replace=True)
    assert len(table.rounds) == 2
    assert len(list((aside / "rounds").iterdir())) == 4


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_export_imports_nothing(table, tmp_path, monkeypatch, damage):
    path = exported(table, tmp_path)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    monkeypatch.setenv("RTD_BOT_HOME", str(tmp_path / "elsewhere"))
    with pytest.raises(BotError, match=r"export\.json is .*damaged"):
        keeping.import_game(path)
    assert Library().folders() == []
