"""The layouts `story` and `brief`. Each of the rounds in `games` is played once."""

import re
from functools import cache
from textwrap import wrap

import pytest
from msgspec.structs import replace

from rtd_bot.markup.bbcode import read_bbcode
from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import Style
from rtd_bot.markup.write import write
from rtd_bot.model.events import Narrated
from rtd_bot.parsing.status_blocks import read_status_block
from rtd_bot.report.dice.verify import verify
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.result import result
from rtd_bot.report.wording import all_wordings, short_wordings
from tests.helpers import Table
from tests.markup.helpers import DIALECTS, READERS
from tests.report import games
from tests.report.helpers import CAVE, KEEP, LAYOUTS, last, shown
from tests.rules.transcripts import Played

PHONE_COLUMNS, PHONE_LINES = 45, 34
"""Text of 15 pixels, with lines of 20, in the 350 by 680 that a chat client leaves of a common phone's screen."""

played = cache(last)


def story_of(transcript):
    return shown(result(played(transcript)))


def lines(document, *, folds):
    """Those with words. Each fold is one line, where the board has `folds`."""
    blocks = [block for entry in document.entries for block in entry]
    titles = {block.fold for block in blocks if block.fold and folds}
    visible = [block for block in blocks if block.fold not in titles]
    text = shown(replace(document, entries=(tuple(visible),)))
    return len([line for line in text.split("\n") if line.strip()]) + len(titles)


def test_a_six_player_fight_takes_half_the_lines_of_the_log():
    story, log = (result(played(games.fight(layout))) for layout in ("story", "log"))
    counts = lines(story, folds=True), lines(story, folds=False), lines(log, folds=False)
    assert counts == (23, 33, 75)  # As docs/turn-post.md gives them.
    assert max(counts[:2]) * 2 <= counts[2]


def rows_on_a_phone(transcript, *, folds):
    """A gap between paragraphs is half a row."""
    document = result(played(transcript), chat=True)
    visible = [entry for entry in document.entries if not (folds and entry[0].fold)]
    text = shown(replace(document, entries=tuple(visible)))
    rows = [row for line in text.split("\n") for row in wrap(line, PHONE_COLUMNS)]
    return len(rows) + text.count("\n\n") / 2 + len(document.entries) - len(visible)


def test_four_players_in_brief_fit_a_phone():
    fight = rows_on_a_phone(games.fight("brief", 4, narrated=False), folds=True)
    quiet = rows_on_a_phone(games.quiet_round("brief"), folds=False)
    unfolded = rows_on_a_phone(games.fight("brief", 4, narrated=False), folds=False)
    assert (fight, unfolded, quiet) == (28, 37.5, 28.5)  # As docs/turn-post.md gives them.
    assert max(fight, quiet) <= PHONE_LINES


def test_the_prose_leads_and_the_mechanics_follow():
    text = story_of(games.fight("story"))
    assert (
        "Nyx: “I keep to the shadows. Stab the Bishop between the ribs.”\n"
        "[6+1=7, counts as 6] (+1 Sneaky) vs [1] You find the gap between two vestments.\n"
        "Drowned Bishop −48 HP (critical) · Nyx −4 HP (own blow)\n"
    ) in text
    assert "\n[1] One ordinary moth arrives. It looks at the Bishop and leaves.\n\n" in text


def test_an_entry_with_no_narration_is_a_sentence():
    text = story_of(games.fight("story"))
    assert "[4] vs [1] Oswin attacks Drowned Bishop and lands a critical hit for 24.\n" in text
    assert "Wren: “Cut the bell rope.”\n[6] Wren overshoots.\n" in text
    assert "\nDrowned Bishop attacks Wren and misses. [2]\n" in text
    assert "vs 5 Wren wins by 1 (Wisdom).\n" in story_of(games.dungeon_round("story"))


def test_a_hazard_to_all_is_one_line():
    assert (
        "\nDanger from the Great Toll: Nyx [6] unhurt · Ilse [5] unhurt · Grimbold [6] unhurt · "
        "Dave [4] −4 HP · Wren [5] unhurt · Oswin [3] −8 HP\n"
    ) in story_of(games.fight("story"))


def test_an_attack_on_all_is_one_entry():
    text = story_of(
        CAVE + "--- gm\n[gm skill Toll: strikes, hits all, power 8] [gm teach Cave Goblin: Toll]\n"
        "[gm act Cave Goblin: use Toll] [gm roll Cave Goblin: 4] [gm resolve]"
    )
    assert re.search(
        r"\nCave Goblin uses Toll.*\nCaesar \[\d\].* · Ardella \[\d\].* · Todd \[\d\].*\n\n", text
    )


def test_a_death_stands_out():
    document = result(played(games.fight("story")))
    spans = [span for entry in document.entries for block in entry for span in block.spans]
    (death,) = (span for span in spans if "is slain" in span.text)
    assert death.text == "Ghoul is slain." and death.style & Style.BOLD and death.colour
    assert "\nGhoul: 0/5 HP · slain\n" in shown(document)


def test_a_post_is_quoted_once_and_whole_without_its_asides():
    text = story_of(games.quiet_round("story"))
    assert text.count("skim a stone") == 1
    assert "Nyx: “Go to the lake and skim a stone across it.”\n" in text
    assert "Grimbold: “Search the boats.”\n" in text and "sorry" not in text


def test_the_post_is_still_quoted_whole_when_the_gm_says_what_it_meant():
    text = story_of(
        CAVE + "--- anna\nI sigh. [b]Climb the wall.[/b]\n--- gm\n[gm resolve]\n"
        "--- gm\n[gm override Caesar: attack goblin]"
    )
    assert "Caesar: “I sigh. Climb the wall.”\n" in text and "Caesar attacks Cave Goblin" in text


def test_a_failure_is_told_once():
    text = story_of(
        CAVE + "--- anna\n[move Stalactite Room]\n--- gm\n[gm roll Caesar: 2] [gm resolve]"
    )
    assert "Caesar makes for Stalactite Room and fails. In peril, even this takes a roll\n" in text


def test_a_spoiler_is_not_quoted_and_of_a_very_long_post_only_the_action():
    text = story_of(
        CAVE + "--- anna\nI sigh. [b]Climb the wall.[/b] [spoiler]I am the traitor[/spoiler]\n"
        f"--- ben\n{'The rain falls. ' * 200}[b]Sing a hymn.[/b]\n--- gm\n[gm resolve]"
    )
    assert "Caesar: “I sigh. Climb the wall.”" in text and "traitor" not in text
    assert "Sing a hymn" in text and "rain" not in text


def test_an_order_to_a_companion_is_quoted_once():
    text = story_of(
        CAVE + "--- gm\n[gm npc Gary: follows Caesar]\n"
        "--- anna\n[b]Climb the wall.[/b]\nGary: attack the goblin\n--- gm\n[gm resolve]"
    )
    assert text.count("attack the goblin") == 1 and "Gary attacks Cave Goblin" in text


def test_a_narrated_entry_still_tells_what_changed_hands():
    assert "it rings.\nIlse gives Rope to Dave\n" in story_of(games.quiet_round("story"))


def test_a_player_has_one_line_for_all_that_they_can_mend():
    (line,) = (
        each for each in story_of(games.quiet_round("story")).split("\n") if "Harpoon" in each
    )
    assert line.startswith("Dave: “use Harpoon” is refused.") and "Did you mean" in line


@pytest.mark.parametrize("layout", ["story", "brief"])
def test_what_is_for_the_gm_goes_to_the_gm_alone(layout):
    record = last(
        f"{CAVE}--- anna\n[attack goblin]\n--- gm\n[gm setting layout: {layout}] [gm roll Caesar: 6]\n"
        "[gm act Cave Goblin: use Trumpet]\n--- gm\n[gm roll Todd: dodge against Ardella 3] [gm resolve]"
    )
    post, notes = shown(result(record)), shown(gm_notes(record))
    for words in ("the GM may say", "Trumpet", "Todd"):
        assert words in notes
    assert "the GM may say" not in post and "Trumpet" not in post and "gm:" not in post


def test_a_flood_of_mistakes_is_one_capped_line():
    tags = " ".join(f"[atack Imp {number}]" for number in range(20))
    text = story_of(f"{CAVE}--- anna\n{tags}\n--- gm\n[gm resolve]")
    (line,) = (each for each in text.split("\n") if "is no tag" in each)
    assert line.count("is no tag") == 15 and "5 more notices" in line


def test_with_no_gm_the_rulings_stay_in_the_post():
    record = played(games.fight("story"))
    record = replace(record, end=replace(record.end, acting_gm="Wren"))
    assert "Ruling: Overshoot: the GM may say what else comes of it" in shown(result(record))
    assert gm_notes(record) is None


def test_the_status_is_complete_and_folded():
    game = CAVE + (
        "--- gm\n[gm skill Mend: cost 4, mends] [gm teach Todd: Mend] [gm give Todd: Rope]\n"
        "[gm effect Todd: Dizzy, 3 rounds] [gm adjust Todd: Gold +3] [gm act Cave Goblin: wait] [gm resolve]"
    )
    document = result(last(game))
    status = [block for entry in document.entries for block in entry if block.fold == "Status"]
    text = shown(replace(document, entries=(tuple(status),)))
    (todd,) = (line for line in text.split("\n") if line.startswith("Todd: "))
    for fact in ("100/100 HP", "20/20 PP", "Dizzy (2 rounds)", "Gold", "knows Mend", "has Rope"):
        assert fact in todd
    taken_over = read_status_block(read_bbcode(text), {"todd": "cleo", "caesar": "anna"})["cleo"]
    assert (tuple(taken_over.health), taken_over.items) == ((100, 100), ["Rope"])


def test_brief_shows_only_what_changed():
    text = story_of(games.quiet_round("brief"))
    assert "\nIlse: has Lantern; Dave: has Rope\n" in text and "HP" not in text
    assert "Nyx: Lake" in text and "==" not in story_of(games.fight("brief", 4, narrated=False))


def test_a_private_change_to_a_sheet_is_explained_by_name_alone():
    game = Played(
        f"{CAVE}--- gm\n[gm act Cave Goblin: wait] [gm resolve]\n--- private\n"
        "give Todd: Rope\neffect Caesar: Cursed, action roll -1\nset Ardella: hp 50\ntrait Todd: Mole\n"
        "--- gm\n[gm resolve]\n"
    )
    assert "Todd gains Rope. Caesar gains Cursed. Ardella is now at 50/100 HP.\n" in game.result()
    assert "Mole" not in game.result() and "-1" not in game.result()


def test_a_command_may_replace_the_room_of_a_player():
    game = Played("--- gm\n[gm enable: all] [gm add p1: Bo] [gm room Hall] [gm resolve]\n")
    assert game.room("Bo") == "Hall"


def check(text, read):
    return verify([Post("1", "gm", "gm", read(text))]).ok


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("game", [games.fight, games.quiet_round, games.dungeon_round])
def test_the_dice_check_out_in_every_markup_until_one_is_altered(game, layout):
    document = result(played(game(layout)))
    for markup, dialect in DIALECTS:
        text, read = write(document, markup, dialect), READERS[markup]
        assert check(text, read), (markup, dialect)
        first, *_, final = re.finditer(r"\[(\d)[\],]", text)
        for die in (first, final):
            altered = f"{text[: die.start(1)]}{int(die[1]) % 6 + 1}{text[die.end(1) :]}"
            assert not check(altered, read), (markup, dialect)


def test_two_players_cannot_be_given_each_others_dice():
    text = write(result(played(games.quiet_round("story"))), "bbcode")
    swapped = text.replace("[6]", "[x]", 1).replace("[1]", "[6]", 1).replace("[x]", "[1]")
    swapped = swapped.replace("Dice: Nyx, Ilse", "Dice: Ilse, Nyx")
    verdict = verify([Post("1", "gm", "gm", read_bbcode(swapped))])
    assert not verdict.ok and "stands under another character's name" in shown(verdict.document)


def test_a_second_roll_under_narration_is_known_by_its_owner():
    text = story_of(
        KEEP + "--- anna\n[do climb the wall] [use grappling hook]\n"
        "--- gm\n[gm narrate Caesar: Up you go.] [gm resolve]"
    )
    assert "Looking for it (Caesar) [" in text and check(text, read_bbcode)


def test_outcomes_that_the_gm_has_renamed_are_spelt_out():
    text = story_of(
        CAVE
        + "--- anna\n[do climb]\n--- gm\n[gm setting names: Doom, Meh, Okay, Good, Grand, Oops]\n"
        "[gm roll Caesar: 2] [gm resolve]"
    )
    assert "[2] (set by the GM) Caesar rolls Meh.\n" in text


def test_a_die_that_the_gm_only_narrates_is_no_roll():
    record = played(games.dungeon_round("story"))
    events = (*record.events, Narrated(text="[4] vs [2] (set by the GM) Ow.", entry="Wren"))
    assert check(write(result(replace(record, events=events)), "bbcode"), read_bbcode)


@pytest.mark.parametrize("layout", ["story", "log"])
def test_a_takeover_reads_our_own_status(layout):
    spans = read_bbcode(write(result(played(games.fight(layout))), "bbcode", "mybb"))
    found = read_status_block(spans, {"nyx": "a", "dave": "b"})
    assert (tuple(found["a"].health), found["a"].items) == ((96, 100), ["Dagger", "Healing Potion"])
    assert (tuple(found["b"].health), found["b"].items or []) == ((84, 100), [])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("cut_at", ["nothing", "Round 2 is open"])
def test_a_pasted_result_books_nothing_again(layout, cut_at):
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.say(
        "gm",
        f"[gm setting layout: {layout}] [gm trait Ysolde: Lucky, action roll +1]\n"
        "[gm narrate Ysolde: Ouch. (-3 hp) (Grum: +Rope) (Wick -4 hp) (Wick: webbed, 2 turns)] [gm resolve]",
    )
    table.say("gm", table.resolve().partition(cut_at)[0])
    before = table.state.characters
    table.say("gm", "[gm resolve]")
    table.resolve()
    after = table.state.characters
    assert table.state.round == 2 and before["Grum"].items == after["Grum"].items == ("Rope",)
    assert all(before[name].plugins["vitals"] == after[name].plugins["vitals"] for name in before)
    assert table.notices("gm") == []


def test_every_short_wording_stands_for_a_full_one():
    assert set(short_wordings()) <= set(all_wordings())
