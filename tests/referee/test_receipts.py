"""A chat room feels alive, without noise."""

import pytest

from rtd_bot.markup.write import write
from rtd_bot.venues.base import NotSent
from tests.helpers import Table


@pytest.fixture
def table():
    table = Table("matrix")
    table.watch()
    table.board.letters.clear()
    yield table
    table.stop()


def answers(table, account, text, *, private=False):
    table.board.letters.clear()
    table.board.whisper(account, text) if private else table.say(account, text)
    table.watch()
    table.watch(1)
    return [letter.reaction or write(letter.document, "text") for letter in table.board.letters]


def test_an_action_gets_a_reaction_and_talk_gets_nothing(table):
    assert answers(table, "ann", "!attack Troll") == ["✅"]
    assert answers(table, "ann", "Did anyone bring snacks?") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("!use Moon", "Refused"),
        ("[do hum] [do drum]", "Ignored"),
        ("!attack Dragon", "Dragon"),
        ("[atack Troll]", "[attack Troll]"),
        ("I attack the troll.", "!attack"),
        ("!gm resolve", "Only the GM"),
        ("!help", "How to play"),
        ("!status", "Waiting for"),
        ("!sheet", "100"),
    ],
)
def test_anything_else_gets_one_quiet_reply(table, text, words):
    (reply,) = answers(table, "ann", text)
    assert words in reply
    (letter,) = table.board.letters
    assert (letter.quiet, letter.mentions, letter.reply_to) == (True, (), table.board.posts[-2].id)


def test_no_receipt_is_repeated_after_a_restart_and_a_mended_action_gets_its_own(table):
    post = table.say("ann", "!use Moon")
    table.watch()
    table.stop()
    table.watch()
    table.edit(post, "!attack Troll")
    table.watch()
    assert [letter.reaction for letter in table.board.letters] == ["", "✅"]


def test_a_countdown_is_said_once_and_the_result_mentions_the_awaited(table):
    table.say("gm", "[gm damage Wick: 100]")
    table.say("ann", "!wait")
    assert "30 seconds" in answers(table, "bob", "!wait")[0]
    assert answers(table, "ann", "!do hum") == ["✅"]
    table.watch(30)
    assert table.board.letters[-1].mentions == ("ann", "bob")


def test_a_result_goes_before_receipts_under_a_rate_limit(table):
    table.board.before_storing = [NotSent("Too many requests.", 5)]
    table.say("ann", "!do hum")
    table.watch()
    table.say("gm", "!gm resolve")
    table.watch(5)
    assert [letter.document.title or letter.reaction for letter in table.board.letters] == ["Round 1", "✅"]


def test_a_whole_round_is_run_from_direct_messages(table):
    table.say("ann", "!attack Troll")
    table.watch()
    assert answers(table, "gm", "!gm setting hold: on", private=True) == ["✅"]
    assert "Nobody" in answers(table, "gm", "damage Nobody: 4", private=True)[0]
    assert "Ysolde attacks" in answers(table, "gm", "!status", private=True)[0]
    assert "Draft of round 1" in answers(table, "gm", "resolve", private=True)[0]
    assert answers(table, "gm", "!gm narrate Ysolde: Steel sings.", private=True) == ["✅"]
    assert table.posted() == []
    answers(table, "gm", "!gm publish", private=True)
    (result,) = table.posted()
    assert "Steel sings." in result
    assert "Nobody" not in result


def test_a_gap_gets_one_notice(table):
    table.board.gap = "A message cannot be decrypted."
    for _ in range(3):
        table.watch(60)
    (notice,) = table.posted()
    assert "cannot be decrypted" in notice
