"""The GM hears of what their narration cannot show, and of what it books, before the post goes out."""

import pytest

from rtd_bot.errors import BotError
from rtd_bot.markup.html import read_html
from rtd_bot.markup.spans import JOINER
from rtd_bot.markup.unshown import unshown
from rtd_bot.markup.write import write
from rtd_bot.parsing.post import read_post
from rtd_bot.referee.jobs import draft, resolve
from rtd_bot.referee.jobs.command import command
from rtd_bot.referee.private.batch import from_text
from tests.helpers import Table
from tests.referee.test_drafts import narrate

WRONG = "(Nobody: -3 hp)"


@pytest.fixture
def table():
    table = Table()
    table.say("ann", "[attack Troll]")
    return table


def told(result):
    """All that goes to standard error."""
    private = (write(each.document, "text") for each in result.messages if each.private)
    return "\n".join([*result.notes, *private]).replace(JOINER, "")


def publish_by_command(session, post):
    return command(session, from_text("publish"), post=post)


def test_the_draft_and_its_notes_show_what_is_booked_wrong_offered_and_unshown(table):
    path, _ = draft.write(table.session())
    words = f"*Ouch* (-3 hp) {WRONG} You find a flare gun. [img]map.png[/img]"
    narrate(path, "Ysolde", words)
    _, result = draft.write(table.session())
    section = path.read_text("utf-8").partition("=== Ysolde ===")[2].partition("===")[0]
    in_the_file = [line for line in section.split("\n") if line.startswith("| Note:")]
    assert f"\n{words}\n" in section
    for notes in (in_the_file, told(result).split("\n")):
        for part in ("(-3 hp)", WRONG, "(+Flare Gun)", "map.png"):
            assert sum(part in each for each in notes) == 1


def test_a_private_narration_is_answered_at_once(table):
    table.resolve()
    result = command(table.session(), from_text("narrate closing: [blink]x[/blink]"))
    assert any("[blink]" in each for each in result.notes)


@pytest.mark.parametrize("job", [draft.publish, resolve.resolve, publish_by_command])
def test_a_wrong_bracket_in_the_file_stops_the_bot_s_post_once(table, job):
    path, _ = draft.write(table.session())
    narrate(path, "Ysolde", f"Ouch. {WRONG}")
    with pytest.raises(BotError, match=r"Nobody.*Nothing was posted"):
        job(table.session(), post=True)
    assert all(item.state == "printed" for item in table.session().load().outbox)
    result = job(table.session(), post=True)
    assert result.queued and [each.draft for each in result.messages if not each.private] == [False]


def test_a_wrong_bracket_in_a_post_leaves_the_round_as_a_draft(table):
    table.say("gm", f"[gm narrate Ysolde: Ouch. {WRONG}]")
    with pytest.raises(BotError, match="Nothing was posted"):
        resolve.resolve(table.session(), post=True)
    table.say("gm", "One moment, I am mending something.")
    table.session().refresh()
    assert table.session().load().game.stage == "held"
    assert draft.publish(table.session(), post=True).queued
    assert len(table.rounds) == 1


def test_a_result_to_paste_comes_with_one_warning_and_can_still_be_mended(table):
    path, _ = draft.write(table.session())
    narrate(path, "Ysolde", f"Ouch. {WRONG}")
    result = draft.publish(table.session())
    assert [each.draft for each in result.messages if not each.private] == [True]
    assert told(result).count(WRONG) == 1
    path.write_text(path.read_text("utf-8").replace("Nobody", "Ysolde"), "utf-8")
    assert "(Ysolde: -3 hp) books" in told(draft.publish(table.session()))
    assert not table.session().load().game.drafted


@pytest.mark.parametrize("job", [draft.publish, resolve.resolve])
def test_a_print_that_booking_has_replaced_is_not_posted_as_well(table, job):
    path, _ = draft.write(table.session())
    command(table.session(), from_text("override Ysolde: 5"))
    narrate(path, "Ysolde", "Ouch. (-3 hp)")
    job(table.session(), post=True)
    game_file = table.session().load()
    assert [item.message.marker for item in game_file.outbox] == [game_file.game.marker]


@pytest.mark.parametrize(
    ("tag", "html"), [("sup", "<sup>nd</sup>"), ("table", "<table><tr><td>nd</td></tr></table>")]
)
def test_markup_that_a_post_s_narration_loses_is_pointed_out(tag, html):
    spans = read_html(f"[gm narrate closing: The 2{html} bell.]")
    (narration,) = (item.what for item in read_post(spans, None).items)
    assert unshown(narration.rest, "bbcode", "smf") == [("ignored_tag", tag)]


@pytest.mark.parametrize("ruling", ["", "[gm override Ysolde: 3]"])
def test_a_printed_draft_that_is_undone_in_the_thread_is_never_posted(table, ruling):
    draft.write(table.session())
    table.say("gm", f"{ruling} [gm undo]")
    table.resolve(post=True)
    assert table.titles() == []


def test_a_correction_that_waited_behind_a_wrong_bracket_is_posted_first(table):
    table.resolve(post=True)
    table.say("gm", "[gm after damage Grum: 5]")
    table.say("ann", "[do hum]")
    table.say("gm", f"[gm narrate Ysolde: Ouch. {WRONG}]")
    with pytest.raises(BotError, match="Nothing was posted"):
        table.resolve(post=True)
    table.gm("publish", post=True)
    assert table.titles() == ["Round 1", "Round 1: correction", "Round 2"]


def close_by(job, table):
    if job == "watch":
        table.watch()
        table.stop()
    else:
        with pytest.raises(BotError, match="Nothing was posted"):
            table.resolve(post=True)


@pytest.mark.parametrize("job", ["resolve", "watch"])
@pytest.mark.parametrize("words", [WRONG, "[gm narrate Ysolde: Oops. (-Crown)]"])
@pytest.mark.parametrize("afterwards", ["Nice.", "[do drum]"])
def test_resolve_and_watch_hold_for_the_same_brackets(table, job, words, afterwards):
    table.session().refresh()
    table.say("gm", words)
    table.say("gm", "[gm resolve]")
    table.say("bob", afterwards)
    close_by(job, table)
    assert table.head.game.stage == "held" and "Round 1" not in table.titles()
    table.gm("publish", post=True)
    assert table.titles()[-1] == "Round 1"


def test_a_wrong_bracket_costs_no_second_read(table):
    table.session().refresh()
    table.say("gm", f"[gm narrate Ysolde: Ouch. {WRONG}]")
    table.board.reads.clear()
    close_by("resolve", table)
    assert len(table.board.reads) == 1


def test_a_wrong_bracket_does_not_make_one_round_of_two(table):
    table.say("gm", f"[gm narrate Ysolde: Ouch. {WRONG}]")
    table.say("gm", "[gm resolve]")
    table.say("ann", "[do hum]")
    table.say("gm", "[gm resolve]")
    close_by("watch", table)
    assert table.titles() == ["Round 1", "Round 2"]


def test_resolve_anyway_is_not_held_for_a_bracket(table):
    table.say("gm", f"[gm narrate Ysolde: Ouch. {WRONG}] [gm resolve: anyway]")
    table.resolve(post=True)
    assert table.titles() == ["Round 1"]


def test_a_result_that_was_never_pasted_is_posted_ahead_of_a_held_round(table):
    draft.write(table.session())
    draft.publish(table.session())
    table.gm("setting hold: on")
    table.resolve(post=True)
    table.gm("publish", post=True)
    assert table.titles() == ["Round 1", "Round 2"]
