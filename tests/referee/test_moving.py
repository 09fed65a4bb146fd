"""A thread that already holds a game's results never starts at round 1."""

import shutil

import pytest
from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.markup.spans import text_of
from rtd_bot.referee.jobs.manage import import_game
from rtd_bot.store import export
from rtd_bot.store.index import GameIndex
from tests.helpers import Table


@pytest.fixture
def boards(monkeypatch):
    """The boards by their addresses, for the jobs that open one themselves."""
    known = {}
    for module in ("moving", "jobs.manage"):
        monkeypatch.setattr(
            f"rtd_bot.referee.{module}.open_venue", lambda source, *_: known[source]
        )
    return known


@pytest.fixture(params=["posted by the bot", "pasted by the GM"])
def old(request, boards):
    table = Table()
    boards[table.board.source] = table.board
    table.gm("npc Lurker: hp 9, in Vault")
    for action in ("[attack Troll]", "[do hum]"):
        table.say("ann", action)
        if request.param == "posted by the bot":
            table.resolve(post=True)
        else:
            table.say("gm", table.resolve())
    return table


def copy_of(old, boards, new_ids=False):
    new = Table(name="2", world="", cast={})
    boards[new.board.source] = new.board
    shift = 500 if new_ids else 0
    new.board.posts = [
        structs.replace(post, id=str(int(post.id) + shift)) for post in old.board.posts
    ]
    new.board._issued = old.board._issued + shift
    new.say("bob", "[do drum]")
    return new


def exported(table, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(export.pack(*table.session().stored()))
    return path


def assert_goes_on(new):
    new.resolve(post=True)
    assert new.titles() == ["Round 3"]
    assert (new.acts("Grum"), new.acts("Ysolde")) == (["do taken"], [])
    assert "Lurker" in new.state.characters


@pytest.mark.parametrize("new_ids", [False, True])
def test_the_game_follows_its_thread_to_a_new_address(old, boards, new_ids):
    new = copy_of(old, boards, new_ids)
    old.board.down = "The board has moved."
    assert "round 3 so far" in new.status()
    assert_goes_on(new)
    assert "Its game goes on here" in new.notes
    assert len(GameIndex().stores()) == 1
    old.board.down = ""
    with pytest.raises(BotError, match=f"has moved to {new.board.source}"):
        old.resolve()


def test_anyway_does_not_lose_the_books_of_a_game_that_has_moved(old, boards):
    new = copy_of(old, boards)
    old.board.down = "The board has moved."
    new.resolve(anyway=True)
    assert "Lurker" in new.state.characters


def test_an_older_copy_of_the_game_does_not_roll_a_posted_round_again(old, tmp_path):
    path = exported(old, tmp_path)
    old.play(bob="[do drum]")
    import_game(path, replace=True)
    with pytest.raises(BotError, match="results that this copy of the game lacks"):
        old.resolve(post=True)
    shutil.rmtree(old.session().claim().path)
    old.say("cat", "[do strum]")
    assert old.resolve(anyway=True).startswith("[b]Round 4")


def test_a_copy_does_not_take_the_game_from_a_thread_that_is_still_there(old, boards):
    new, before = copy_of(old, boards), old.head
    for job in (new.resolve, new.status):
        with pytest.raises(
            BotError, match=r"up to round 2.*rtd-bot export.*rtd-bot import.*--replace"
        ):
            job()
    assert old.head == before


def test_a_copy_that_lacks_the_last_result_does_not_take_the_game(old, boards):
    old.session().refresh()
    old.board.posts.pop()
    new = copy_of(old, boards)
    old.board.down = "503"
    with pytest.raises(BotError, match="up to round 1"):
        new.resolve()


@pytest.mark.parametrize("new_ids", [False, True])
def test_import_moves_a_game_and_back(old, boards, tmp_path, new_ids):
    new, path = copy_of(old, boards, new_ids), exported(old, tmp_path)
    with pytest.raises(BotError, match="--replace"):
        import_game(path, new.board.source)
    import_game(path, new.board.source, replace=True)
    assert_goes_on(new)
    with pytest.raises(BotError, match="has moved"):
        old.resolve()
    import_game(exported(new, tmp_path), old.board.source, replace=True)
    assert old.head.source == old.board.source
    with pytest.raises(BotError, match="has moved"):
        new.resolve()


def test_on_another_machine_the_bot_says_how_to_bring_the_game(old, boards, tmp_path):
    new, path = copy_of(old, boards), exported(old, tmp_path)
    shutil.rmtree(GameIndex().root)
    new.board.account = ""
    with pytest.raises(BotError, match=r"not stored here.*rtd-bot import"):
        new.resolve()
    new.board.account = "bot"
    import_game(path, new.board.source)
    assert_goes_on(new)


def test_a_game_that_is_lost_goes_on_anyway_with_the_next_round(old):
    shutil.rmtree(GameIndex().root)
    old.say("bob", "[do drum]")
    assert old.resolve(anyway=True).startswith("[b]Round 3")
    assert (old.acts("Grum"), old.acts("Ysolde")) == (["do taken"], [])


@pytest.mark.parametrize("account", ["bob", "stranger"])
def test_a_result_that_a_player_copies_from_another_game_brings_no_game_along(
    old, boards, tmp_path, account
):
    other, before = Table(name="2"), old.head
    boards[other.board.source] = other.board
    other.say(account, "")
    other.board.posts[-1] = structs.replace(other.board.posts[-1], spans=old.board.posts[-1].spans)
    other.say("ann", "[do hum]")
    old.board.down = "503"
    assert other.resolve().startswith("[b]Round 1")
    assert "imitates a result" in other.notes
    assert old.head == before


def test_a_players_made_up_result_does_not_keep_a_game_from_starting():
    table = Table()
    table.say("bob", f"Round 7 seed: {'a' * 32} · next hash: {'b' * 32}\nrtd-0123abcd-1")
    table.say("ann", "[do hum]")
    assert table.resolve().startswith("[b]Round 1")


def test_import_refuses_a_thread_with_none_of_the_games_results(old, boards, tmp_path):
    other = Table(name="2")
    boards[other.board.source] = other.board
    with pytest.raises(BotError, match="holds none of its results"):
        import_game(exported(old, tmp_path), other.board.source, replace=True)


@pytest.mark.parametrize("new_ids", [False, True])
@pytest.mark.parametrize("old", ["pasted by the GM"], indirect=True)
def test_a_game_whose_last_result_was_pasted_without_its_seed_follows_its_thread(
    old, boards, new_ids
):
    result = old.board.posts.pop()
    old.say("gm", text_of(result.spans).partition("Status")[0])
    old.session().refresh()
    assert old.head.game.stage == "published"
    new = copy_of(old, boards, new_ids)
    old.board.down = "404"
    assert_goes_on(new)
