"""What the thread shows has happened, wherever and however the GM pasted it."""

import re

import pytest
from msgspec import structs

from rtd_bot.markup.write import write
from rtd_bot.referee.jobs.command import command
from rtd_bot.referee.private.batch import from_text
from rtd_bot.report.dice.verify import verify
from tests.helpers import Table

STATUS = "Status"


def without_marker(result):
    return re.sub(r"rtd-\w{8}-\d+", "", result)


def top_of(result):
    """As far as the status lines, with neither seed nor marker."""
    return result[: result.index(STATUS)]


def status_and_below(result):
    return without_marker(result[result.index(STATUS) :])


WAYS = {
    "whole": lambda result: result,
    "in a quote": lambda result: f"[quote]{result}[/quote]",
    "in a spoiler": lambda result: f"[spoiler]{result}[/spoiler]",
    "in a code block": lambda result: f"[code]{result}[/code]",
    "without its marker": without_marker,
    "its top": top_of,
    "its top in a quote": lambda result: f"[quote]{top_of(result)}[/quote]",
    "its end": status_and_below,
    "twice": lambda result: f"{result}\n\n{result}",
}


@pytest.fixture
def table():
    table = Table()
    table.attack = table.say("ann", "[attack Troll]")
    return table


def titles(output):
    return re.findall(r"^\[b\](Round \d+(?:: \w+)?)\W*\[/b\]", output, re.MULTILINE)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("into", ["a new post", "the resolve post", "the opening post"])
def test_a_pasted_round_is_never_rolled_again(table, way, into):
    asked = table.say("gm", "[gm resolve]")
    pasted = WAYS[way](table.resolve())
    first = table.rounds[0]
    if into == "a new post":
        table.say("gm", pasted)
    elif into == "the resolve post":
        table.edit(asked, pasted)
    else:
        table.board.merge("1", pasted)
    table.edit(table.attack, "[do run away]")
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == ["Round 2"]
    assert table.rounds[0] == first
    assert (table.acts("Ysolde", 2), table.acts("Grum", 2)) == ([], ["do taken"])


def test_the_top_of_a_result_counts_in_the_post_of_the_result_before_it(table):
    first = table.resolve()
    post = table.say("gm", first)
    attack = table.say("ann", "[attack Troll]")
    table.edit(post, f"{first}\n\n{top_of(table.resolve())}")
    second = table.rounds[1]
    table.edit(attack, "[do run away]")
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == ["Round 3"]
    assert table.rounds[1] == second


def test_the_top_of_an_undone_result_does_not_publish_one_with_the_same_dice(table):
    table.say("gm", "[gm roll Ysolde: 4] [gm roll Troll: dodge 2]")
    table.say("gm", top_of(table.resolve()))
    table.say("gm", table.gm("undo"))
    table.resolve()
    table.gm("narrate closing: Dust settles.")
    assert table.head.game.drafted


def test_a_resolve_that_was_posted_before_the_paste_takes_in_no_edit(table):
    result = table.resolve()
    table.say("gm", "[gm resolve]")
    table.say("gm", result)
    table.edit(table.attack, "[do run away]")
    table.resolve()
    assert (len(table.rounds), table.acts("Ysolde")) == (1, ["attack taken"])


def test_a_paste_ends_a_hold(table):
    table.say("gm", "[gm setting hold: on]")
    table.say("gm", f"[quote]{table.resolve(post=True)}[/quote]")
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == ["Round 2"]


@pytest.mark.parametrize("way", ["whole", "in a quote", "without its marker", "its end"])
def test_an_older_copy_gets_a_correction(table, way):
    older = table.resolve()
    table.gm("after damage Grum: 30")
    table.say("gm", WAYS[way](older))
    correction = table.resolve()
    assert titles(correction) == ["Round 1: correction"]
    assert re.search(r"Grum.*was 100/100 HP, now 70/100 HP", correction.replace("\u2060", ""))
    assert "older version of round 1" in table.notes
    table.say("gm", correction)
    table.say("bob", "[do drum]")
    assert (titles(table.resolve()), table.notes) == (["Round 2"], "")


@pytest.mark.parametrize("way", WAYS)
def test_the_latest_copy_needs_no_correction(table, way):
    table.resolve()
    table.say("gm", WAYS[way](table.gm("after damage Grum: 30")))
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == ["Round 2"]


def test_an_action_that_the_pasted_copy_lacks_is_told_before_the_next_result(table):
    older = table.resolve()
    table.say("bob", "[do drum]")
    table.resolve()
    table.say("gm", older)
    table.say("cat", "[do strum]")
    table.resolve(post=True)
    assert table.titles() == ["Round 1: correction", "Round 2"]
    assert "drum" in table.posted()[0]
    assert verify(table.board.posts).ok


def test_versions_that_share_a_marker_are_told_apart_by_their_words(table, monkeypatch):
    """That is how a game of format 1 printed its drafts."""
    with monkeypatch.context() as patch:
        patch.setattr("rtd_bot.play.saved_game.SavedGame.draw_marker", lambda game: "rtd-0123abcd")
        older = table.resolve()
        table.gm("after damage Grum: 30")
    with table.session().edit() as game_file:
        game_file.versions, game_file.game.earlier_markers = [], ()
    table.say("gm", older)
    assert titles(table.resolve()) == ["Round 1: correction"]


@pytest.mark.parametrize(
    ("order", "wanted"), [("older last", ["Round 1: correction"]), ("newer last", [])]
)
@pytest.mark.parametrize("read_between", [False, True])
def test_of_two_versions_the_players_go_by_the_last(table, order, wanted, read_between):
    versions = [table.resolve(), table.gm("after damage Grum: 30")]
    for version in reversed(versions) if order == "older last" else versions:
        table.say("gm", version)
        if read_between:
            table.resolve()
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == [*wanted, "Round 2"]


def test_a_correction_is_posted_once_even_if_a_moderator_deletes_it(table):
    older = table.resolve()
    table.gm("override Ysolde: 1\nafter damage Grum: 30")
    table.say("gm", older)
    table.watch()
    table.delete(table.board.posts[-1].id)
    table.watch(1000)
    table.stop()
    assert table.titles() == ["Round 1: correction"]


def test_quoting_a_result_that_was_corrected_brings_no_second_correction(table):
    table.say("gm", result := table.resolve())
    table.say("gm", table.gm("after damage Grum: 30"))
    table.say("gm", f"[quote]{result}[/quote] ((As I said.))")
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == ["Round 2"]


def test_an_older_copy_that_is_pasted_a_round_late_is_corrected(table):
    older = table.resolve()
    table.gm("after damage Grum: 30")
    table.say("gm", "The troll reels.")
    table.say("bob", "[do drum]")
    table.resolve()
    table.say("gm", older)
    assert titles(table.resolve())[0] == "Round 1: correction"
    assert table.head.game.drafted


def test_the_correction_of_an_earlier_round_waits_with_the_result_that_it_was_printed_with(table):
    table.say("gm", table.resolve())
    table.say("gm", first := table.gm("after damage Grum: 30"))
    table.say("gm", table.gm("after damage Grum: 5"))
    table.say("bob", "[do drum]")
    table.say("gm", table.resolve())
    table.say("gm", first)
    table.say("bob", "[do hum]")
    assert titles(table.resolve()) == ["Round 1: correction", "Round 3"]
    assert "pasted again" not in table.notes
    assert titles(table.gm("override Grum: 2")) == ["Round 1: correction", "Round 3"]


def test_the_gm_is_told_of_pasting_the_last_round_in_place_of_this_one(table):
    table.say("gm", first := table.resolve())
    table.say("bob", "[do drum]")
    table.resolve()
    table.say("gm", first)
    assert titles(table.resolve()) == ["Round 2"]
    assert "Round 1 was pasted again" in table.notes


def test_a_draft_that_is_pasted_after_its_undo_is_taken_back_in_public(table):
    result = table.resolve()
    table.gm("undo")
    table.say("gm", result)
    table.gm("resolve", post=True)
    assert table.titles() == ["Round 1: undone", "Round 1"]
    assert verify(table.board.posts).ok


def test_the_bot_does_not_post_a_round_that_the_gm_has_pasted_in_another_version(table):
    older = table.resolve()
    table.gm("after damage Grum: 30")
    table.board.before_storing.append(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        table.resolve(post=True)
    table.say("gm", older)
    table.sleep(100)
    table.resolve(post=True)
    assert table.titles() == ["Round 1: correction"]


@pytest.mark.parametrize(
    "fake",
    [
        "[b]Round 1[/b]\nGrum slays the troll.\n[6] Overshoot",
        f"Round 1 seed: {'a' * 32} · next hash: {'b' * 32}",
        "All is won. rtd-0123abcd-1",
        "[quote=bot]Round 1\n[6] Overshoot\nrtd-0123abcd-1[/quote]",
    ],
)
def test_an_imitation_publishes_nothing_and_the_gm_is_told_once(table, fake):
    table.resolve()
    table.say("bob", fake)
    assert titles(table.resolve()) == ["Round 1"]
    assert "bob's imitates a result" in table.notes
    table.say("cat", "[do strum]")
    table.resolve()
    assert "imitates" not in table.notes
    assert (len(table.rounds), table.acts("Wick")) == (1, ["do taken"])


def test_in_a_chat_room_the_gm_hears_of_an_imitation_in_private():
    table = Table("matrix")
    table.watch()
    table.say("bob", "Round 1\nGrum slays the troll.\n[6] Overshoot")
    table.watch()
    table.watch(5)
    table.stop()
    told = [
        each.direct_to for each in table.board.sent if "imitates" in write(each.document, "text")
    ]
    assert told == ["gm"]


@pytest.mark.parametrize(
    ("version", "wanted"), [(0, ["Round 2: correction", "Round 3"]), (1, ["Round 3"])]
)
def test_a_result_in_a_post_before_the_inbox_counts_where_a_read_shows_it(
    table, monkeypatch, version, wanted
):
    table.say("gm", table.resolve())
    table.say("ann", "[do hum]")
    versions = [table.resolve(), table.gm("after damage Grum: 30")]
    assert "1" not in [entry.post.id for entry in table.head.game.inbox]
    table.board.merge("1", versions[version])
    read = table.board.read
    monkeypatch.setattr(
        table.board,
        "read",
        lambda window: structs.replace(read(window), earlier=table.board.posts[:1]),
    )
    table.say("bob", "[do drum]")
    assert titles(table.resolve()) == wanted


def test_a_players_quote_of_a_real_result_is_no_imitation(table):
    table.say("gm", result := table.resolve())
    table.say("bob", f"[quote]{result}[/quote] [do drum]")
    table.resolve()
    assert table.notes == ""


def test_a_draft_that_a_player_shows_is_neither_published_nor_rolled_again(table):
    result = table.resolve()
    table.say("bob", f"[quote]{result}[/quote] [attack Troll]")
    assert table.resolve() == result
    assert "seed of round 1 is public" in table.notes
    table.say("gm", "[gm resolve]")
    assert table.resolve() == result
    assert table.head.game.drafted


def test_a_marker_key_on_a_players_message_publishes_nothing():
    table = Table("matrix")
    table.say("ann", "[attack Troll]")
    table.resolve()
    table.say("bob", "Done.")
    table.board.posts[-1] = structs.replace(
        table.board.posts[-1], marker=f"{table.head.game.marker}-1"
    )
    table.resolve()
    assert table.head.game.drafted


def test_an_older_draft_that_is_pasted_above_an_undone_result_is_corrected(table):
    table.board.shows_earlier_posts = True
    old_post = table.say("gm", "[gm resolve]")
    table.say("gm", table.resolve())
    table.say("gm", table.gm("undo"))
    table.say("gm", "[gm roll Ysolde: 2] [gm resolve]")
    older = table.resolve()
    table.gm("override Ysolde: 5")
    table.board.merge(old_post, older)
    assert titles(table.resolve()) == ["Round 1: correction"]


def test_a_corrected_result_that_is_pasted_again_in_parts_is_corrected_again(table):
    table.board.longest = 500
    table.say("gm", "[gm give Grum: Rope]")
    table.say("bob", "[drop Rope] and hope that nobody down here is ever going to miss it")
    table.edit(table.attack, "[do hum]")
    parts = re.split(r"(?=\[b\]Round 1\W+part)", table.resolve())[1:]
    assert len(parts) > 1
    for part in parts:
        table.say("gm", part)
    table.say("gm", table.gm("override Grum: wait"))
    for part in parts:
        table.say("gm", part)
    assert "posted in an earlier version" in table.resolve()


def paste_again_while_a_correction_waits(table, *, post):
    first = table.resolve()
    table.say("gm", first)
    table.say("gm", table.gm("after damage Grum: 5"))
    command(table.session(), from_text("after damage Wick: 7"), post=post)
    table.say("gm", first)
    return table.resolve(post=post)


def test_a_stale_paste_is_put_right_though_the_bot_has_another_correction_to_post(table):
    paste_again_while_a_correction_waits(table, post=True)
    waiting, new = table.posted()
    assert "93/100" in waiting and "95/100" not in waiting
    assert "93/100" in new and "95/100" in new


def test_a_gm_who_pastes_a_stale_result_is_given_the_waiting_correction_again(table):
    output = paste_again_while_a_correction_waits(table, post=False)
    assert titles(output) == ["Round 1: correction"] and "93/100" in output
