"""When a watched round closes by itself."""

import logging

import pytest

from rtd_bot.errors import BotError
from tests.helpers import Table

HOUR = 3600


@pytest.fixture
def table():
    table = Table(cast={"ann": "Ysolde", "bob": "Grum", "cat": "Wick", "dan": "Moth"})
    yield table
    table.stop()


def act(table, *accounts):
    for account in accounts or ("ann", "bob", "cat", "dan"):
        table.say(account, "[wait]")
    return table.watch()


def test_it_closes_when_all_have_acted_and_the_grace_has_passed_since_the_last(table):
    act(table)
    table.watch(500)
    table.say("ann", "[do hum]")
    table.watch()
    assert table.watch(599) == 1
    assert table.rounds == []
    table.watch(1)
    assert table.titles() == ["Round 1"]


def test_talk_does_not_restart_the_grace(table):
    act(table)
    table.say("ann", "Lovely weather.")
    table.watch(599)
    table.watch(1)
    assert len(table.rounds) == 1


def test_only_the_silent_player_is_reminded_once_and_named_as_missing(table):
    table.say("gm", "[gm deadline: 48h]")
    table.say("dan", "((Back soon.))")
    act(table, "ann", "bob", "cat")
    for _ in range(47):
        table.watch(HOUR)
    (reminder,) = table.board.sent
    assert reminder.mentions == ("dan",)
    assert "waiting for Moth." in table.posted()[0]
    table.watch(HOUR)
    assert "No action was counted for Moth" in table.posted()[1]


def test_the_deadline_needs_a_quorum(table):
    table.say("gm", "[gm deadline: 1h]")
    act(table, "ann", "bob")
    table.watch(0.75 * HOUR)  # The reminder.
    table.watch(0.25 * HOUR)
    table.watch(50 * HOUR)
    assert table.rounds == []
    act(table, "cat")
    assert len(table.rounds) == 1


def test_a_deadline_runs_from_when_it_was_set(table):
    act(table, "ann", "bob", "cat")
    table.say("gm", "[gm deadline: 1h]")
    table.watch(50 * HOUR)
    table.watch(0.75 * HOUR)  # The reminder.
    assert table.rounds == []
    table.watch(0.25 * HOUR)
    assert len(table.rounds) == 1


def test_it_never_closes_if_nobody_acted(table):
    table.say("gm", "[gm deadline: 1h] [gm setting quorum: 0]")
    table.watch()
    table.watch(50 * HOUR)
    assert table.rounds == []


@pytest.mark.parametrize(
    ("stop", "go"), [("pause", "resume"), ("setting close: gm", "setting close: usual")]
)
def test_it_waits_for_the_gm_when_told_to(table, stop, go):
    table.say("gm", f"[gm {stop}] [gm deadline: 1h]")
    act(table)
    table.watch(50 * HOUR)
    assert table.rounds == []
    table.say("gm", f"[gm {go}]")
    table.watch()
    table.watch(600)
    assert len(table.rounds) == 1


def test_nobody_waits_for_a_player_who_missed_three_rounds(table):
    # Moth posts an application in the first round, so that one is not missed.
    for _ in range(4):
        table.play(ann="[wait]", bob="[wait]", cat="[wait]")
    assert "Moth did not act" in table.posted()[1]
    act(table, "ann", "bob", "cat")
    table.watch(600)
    assert len(table.rounds) == 5


def test_the_grace_does_not_start_before_publishing(table):
    table.say("gm", "[gm setting hold: on] [gm resolve]")
    act(table)
    table.watch(50 * HOUR)
    table.say("gm", "[gm publish]")
    table.watch()
    table.watch(599)
    assert len(table.rounds) == 1
    table.watch(1)
    assert len(table.rounds) == 2


def test_a_forum_gets_no_receipts_and_idle_polls_are_shallow(table):
    table.say("ann", "[attack Nobody] [do hum] [status] [atack Troll]")
    table.watch()
    table.watch(60)
    assert table.board.sent == []
    assert not table.board.reads[-1].deep
    table.say("gm", "[gm resolve]")
    table.board.reads.clear()
    table.watch()
    assert any(window.deep for window in table.board.reads)


def test_a_gap_holds_the_round_until_the_gm_says_anyway(table):
    act(table)
    table.board.gap = "Page 2 is missing."
    table.say("gm", "[gm resolve]")
    assert table.watch(50 * HOUR) > 1
    with pytest.raises(BotError, match="Page 2 is missing"):
        table.resolve()
    assert table.rounds == []
    table.say("gm", "[gm resolve: anyway]")
    table.watch()
    assert table.titles() == ["Round 1"]
    act(table)
    table.watch(600)
    assert len(table.rounds) == 2


def test_a_failing_board_is_logged_once_and_backed_off_from(table, caplog):
    caplog.set_level(logging.INFO, "rtd_bot")
    act(table)
    table.board.down = "The board answers 503."
    waits = [table.watch() for _ in range(6)]
    assert waits == [60, 120, 240, 480, 900, 900]
    table.board.down = ""
    table.watch(600)
    assert [record.message.count("503") for record in caplog.records].count(1) == 1
    assert table.titles() == ["Round 1"]


def test_on_a_forum_the_countdown_is_logged_once(caplog):
    caplog.set_level("INFO", "rtd_bot")
    table = Table()
    for account in ("ann", "bob", "cat"):
        table.say(account, "[do hum]")
    table.watch()
    table.say("ann", "Nice weather.")
    table.watch(60)
    table.stop()
    assert caplog.text.count("Round 1 is rolled in 10 minutes") == caplog.text.count("rolled") == 1
    assert not table.posted()
