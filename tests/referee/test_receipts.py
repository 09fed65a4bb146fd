"""A chat room feels alive, without noise."""

import pytest

from rtd_bot.markup.write import write
from rtd_bot.venues.base import NotSent
from tests.helpers import Table


@pytest.fixture
def table():
    table = Table("matrix")
    table.watch()
    table.board.sent.clear()
    yield table
    table.stop()


def answers(table, account, text, *, private=False):
    table.board.sent.clear()
    table.board.direct_message(account, text) if private else table.say(account, text)
    table.watch()
    table.watch(1)
    return [message.reaction or write(message.document, "text") for message in table.board.sent]


def test_an_action_gets_a_reaction_and_talk_gets_nothing(table):
    assert answers(table, "ann", "!attack Troll") == ["✅"]
    assert answers(table, "ann", "Did anyone bring snacks?") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("!use Moon", "Refused"),
        ("[do hum] [do drum]", "Ignored"),
        ("!attack Dragon", "edit your message"),
        ("!guard", "✅ Ysolde lacks the Guard skill"),
        ("[atack Troll]", "[attack Troll]"),
        ("!gm resolve", "Only the GM"),
        ("!help", "How to play"),
        ("!status", "Waiting for"),
        ("!sheet", "100"),
    ],
)
def test_anything_else_gets_one_quiet_reply(table, text, words):
    (reply,) = answers(table, "ann", text)
    assert words in reply
    (message,) = table.board.sent
    assert (message.quiet, message.mentions, message.reply_to) == (
        True,
        (),
        table.board.posts[-2].id,
    )


def test_no_receipt_is_repeated_after_a_restart_and_a_mended_action_gets_its_own(table):
    post = table.say("ann", "!use Moon")
    table.watch()
    table.stop()
    table.watch()
    table.edit(post, "!attack Troll")
    table.watch()
    assert [message.reaction for message in table.board.sent] == ["", "✅"]


def test_an_action_that_is_cancelled_is_not_ticked_afterwards(table):
    table.say("ann", "!do hum")
    table.watch()
    assert "Ignored" in answers(table, "ann", "!do drum")[0]
    assert answers(table, "ann", "!cancel") == ["✅"]
    assert table.board.sent[0].reply_to == table.board.posts[-1].id


def test_a_question_is_not_answered_again_when_the_answer_changes(table):
    assert "no character" in answers(table, "dan", "!sheet")[0]
    assert answers(
        table, "dan", "Name: Oda\nCreature: Elf\nAppearance: Tall\nPersonality: Shy"
    ) == ["✅"]


def test_the_gms_guide_points_to_the_direct_chat(table):
    assert "direct message" in answers(table, "gm", "!help")[0]
    assert "direct message" not in answers(table, "ann", "!help")[0]


def test_a_room_where_nobody_plays_yet_is_greeted_once():
    table = Table("matrix", cast={})
    for _ in range(2):
        table.say("gm", "Come in.")
        table.watch()
        table.stop()
    (greeting,) = table.posted()
    assert "!help" in greeting


def test_a_receipt_that_is_due_again_after_an_undo_has_the_same_marker(table):
    answers(table, "ann", "!use Moon")
    (first,) = table.board.sent
    table.say("gm", "!gm resolve")
    table.watch()
    table.say("bob", "Hm.")
    table.watch()
    answers(table, "gm", "!gm undo")
    assert {
        message.marker for message in table.board.sent if message.reply_to == first.reply_to
    } <= {first.marker}


def test_a_backlog_does_not_flood_the_room(table):
    for number in range(50):
        table.say("ann", f"!use Moon {number}")
    table.watch()
    assert len(table.board.sent) == 20


def test_a_countdown_is_said_once_and_the_result_mentions_the_awaited(table):
    table.say("gm", "[gm damage Wick: 100]")
    table.say("ann", "!wait")
    assert "30 seconds" in answers(table, "bob", "!wait")[0]
    assert answers(table, "ann", "!do hum") == ["✅"]
    table.watch(30)
    assert table.board.sent[-1].mentions == ("ann", "bob")


def test_a_result_goes_before_receipts_under_a_rate_limit(table):
    table.board.before_storing = [NotSent("Too many requests.", 5)]
    table.say("ann", "!do hum")
    table.watch()
    table.say("gm", "!gm resolve")
    table.watch(5)
    assert [message.document.title or message.reaction for message in table.board.sent] == [
        "Round 1",
        "✅",
    ]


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


def test_words_that_only_look_like_an_action_get_a_die_once_and_do_not_count(table):
    assert answers(table, "ann", "I attack the troll.") == ["🎲"]
    table.stop()
    assert answers(table, "bob", "!do drum") == ["✅"]
    table.say("gm", "!gm resolve")
    table.watch()
    assert table.acts("Ysolde") == []


@pytest.mark.parametrize(
    ("account", "emoji", "counts"),
    [
        ("ann", "🎲", True),
        ("gm", "🎲", True),
        ("bob", "🎲", False),
        ("bot", "🎲", False),
        ("ann", "👍", False),
    ],
)
def test_a_die_from_the_author_or_a_gm_makes_the_message_count(table, account, emoji, counts):
    post = table.say("ann", "I attack the troll.")
    table.watch()
    table.board.react(post, account, emoji)
    table.watch()
    assert [message.reaction for message in table.board.sent] == (
        ["🎲", "✅"] if counts else ["🎲"]
    )
    table.say("gm", "!gm resolve")
    table.watch()
    assert table.acts("Ysolde") == (["attack taken"] if counts else [])


def test_a_die_counts_a_message_that_the_bot_took_for_talk(table):
    post = table.say("ann", "The ceiling, perhaps.")
    table.board.react(post, "gm", "🎲")
    table.say("gm", "!gm resolve")
    table.watch()
    assert table.acts("Ysolde") == ["do taken"]


def test_a_game_in_a_room_knows_that_it_is_in_one(table):
    assert (table.state.chat, table.state.unmarked) == (True, "ask")
    forum = Table(name="2")
    forum.play(ann="[do hum]")
    assert (forum.state.chat, forum.state.unmarked) == (False, "count")


@pytest.mark.parametrize("layout", ["brief", "log"])
def test_a_sheet_that_no_receipt_has_shown_is_in_the_result(layout):
    table = Table("matrix")
    table.say("gm", f"[gm setting layout: {layout}]")
    table.say("ann", "[do hum] [sheet]")
    assert "Calm" in table.resolve()


def test_a_sheet_that_was_shown_is_in_no_version_of_the_result(table):
    answers(table, "gm", "[gm setting hold: on]")
    assert "Calm" in answers(table, "ann", "[do hum] [sheet]")[0]
    for command in ("resolve", "narrate closing: Hush.", "resolve"):
        answers(table, "gm", f"[gm {command}]")
    (result,) = answers(table, "gm", "[gm publish]")
    assert "Hush." in result and "Calm" not in result
