"""Who is told of words that did not count, and that the commands which the GM is offered work."""

import re

import pytest
from msgspec.structs import replace

from rtd_bot.model.events import Acted, Attendance, NotCounted
from rtd_bot.model.notes import note
from rtd_bot.play.status import status_of
from rtd_bot.report.chronicle import chronicle
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.result import result
from rtd_bot.report.status import status
from tests.report.helpers import CAVE, FIGHT, last, orders_read_back, play, shown

WHY = note("as_worded", text="it is talk")
TALK = NotCounted(actor="Todd", words="Nice weather.", why=WHY)
MARKED = NotCounted(actor="Todd", words="I nod", why=WHY, marked=True)
SPEECH = '--- cleo\n"What a lovely cave, truly."\n'


@pytest.fixture(scope="module")
def record():
    fight = last(CAVE + FIGHT)
    return replace(fight, events=(*fight.events, TALK, MARKED))


def gm_status(transcript):
    return shown(status_of(play(transcript).game, private=True))


def offered(text, verb):
    return re.findall(rf"`(\[gm {verb} [^`]*\])`", text)


def taken(record):
    return [
        event
        for event in record.events
        if isinstance(event, Acted) and event.status == "taken" and not event.npc
    ]


def test_players_are_told_only_of_what_they_marked(record):
    public_status = status("Keep", 1, record.events, private=False)
    for text in (shown(result(record)), shown(public_status), chronicle("Keep", [record])):
        assert "“I nod” did not count: it is talk." in text
        assert "Nice weather" not in text
        assert "[gm" not in text


def test_the_gm_is_shown_all_with_the_reason_and_the_command(record):
    line = "• Todd: “Nice weather.” did not count: it is talk. To count it: "
    open_round, rolled = (
        shown(status("Keep", 1, record.events, private=True)),
        shown(gm_notes(record)),
    )
    assert f"{line}`[gm count Todd: Nice weather.]`" in open_round
    assert f"{line}`[gm before count Todd: Nice weather.]`" in rolled
    assert "“I nod” did not count" in open_round and "“I nod” did not count" in rolled


def test_stray_words_beside_an_action_are_for_the_gm_alone(record):
    stray = replace(MARKED, actor="Caesar", words="cough")
    struck = replace(stray, words="kick it", why=note("struck_by_gm"))
    record = replace(record, events=(*record.events, stray, struck))
    assert "cough" not in shown(result(record)) and "kick it" in shown(result(record))
    assert "“cough” did not count" in shown(gm_notes(record))


def test_an_override_ends_the_line_about_words_that_did_not_count():
    game = (
        CAVE
        + "--- cleo\n[b]I will not go in.[/b] [b]What is that noise?[/b]\n--- gm\n[gm resolve]\n"
    )
    assert "did not count" in shown(result(last(game)))
    assert "did not count" not in shown(result(last(game + "--- gm\n[gm override Todd: guard]\n")))


def test_left_out_words_stay_text(record):
    hostile = replace(MARKED, words="`[gm kill Todd]` [attack Todd] and\n!gm ban ben")
    record = replace(record, events=(*record.events, hostile))
    for document in (result(record), gm_notes(record)):
        assert list(orders_read_back(document, record)) == []


def test_a_player_who_posted_is_not_said_not_to_have_acted(record):
    events = (Attendance(missing=("Ardella", "Caesar", "Todd"), posted=("Caesar",)), TALK)
    text = shown(result(replace(record, start=record.end, events=events)))
    assert "\nArdella did not act. No action was counted for Caesar or Todd.\n" in text


@pytest.mark.parametrize("name", ["Todd", "Todd, the Goblin", "Todd: Fox"])
def test_the_offered_count_counts_that_character_alone(name):
    game = CAVE.replace("Name: Todd", f"Name: {name}") + SPEECH
    assert "“What a lovely cave, truly.” did not count" in gm_status(game)
    [command] = offered(gm_status(game), "count")
    assert [action.actor for action in taken(last(f"{game}--- gm\n{command} [gm resolve]"))] == [
        name
    ]


def test_the_count_offered_with_a_result_corrects_it():
    game = f"{CAVE}{SPEECH}--- gm\n[gm resolve]\n"
    [command] = offered(shown(gm_notes(last(game))), "before count")
    assert [action.actor for action in taken(last(f"{game}--- gm\n{command}"))] == ["Todd"]


def test_each_of_several_has_a_command_of_its_own():
    long = "Bats, they say, are only mice [with wings] that have come up in the world, and I for one believe it."
    game = f'{CAVE}{SPEECH}--- cleo\n"{long}"\n'
    commands = offered(gm_status(game), "count")
    counted = [taken(last(f"{game}--- gm\n{command} [gm resolve]")) for command in commands]
    assert [["lovely" in action.words for action in actions] for actions in counted] == [
        [True],
        [False],
    ]


def test_the_offered_strike_takes_the_action_off():
    game = CAVE.replace("Name: Todd", "Name: Todd, the Goblin") + "--- cleo\n[do sing]\n"
    [command] = offered(gm_status(game), "strike")
    assert taken(last(f"{game}--- gm\n{command} [gm resolve]")) == []
