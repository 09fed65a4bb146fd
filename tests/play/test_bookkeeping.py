"""What a bracket books, which ones are pointed out, what is offered, and that none is booked twice."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rtd_bot.play.bookkeeping import PassageBooks, books_of
from rtd_bot.referee.jobs.resolve import resolve
from rtd_bot.report.wording import word
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from tests.helpers import Table
from tests.markup.helpers import seeded
from tests.rules.transcripts import SCENES, Played


@cache
def a_round(post="[wait]", die=4):
    set_up = f"[gm effect Caesar: Muddy] [gm counter Mana: start 3] [gm roll Caesar: {die}]"
    return Played(f"{SCENES['fight']}--- p1\n{post}\n--- gm\n{set_up} [gm resolve]\n").records[-1]


def books(text, **round):
    return books_of(a_round(**round), {"Caesar": text}).get("Caesar", PassageBooks())


BOOKED = {
    "Caesar: hp -3": "(-3 hp) (−3 HP) (-3hp) [–3 hp] (- 3 Health.) (hp-3) (HP: -3) (HP -3!) "
    "([b]-3 hp[/b]) (**-3 hp**) (-3 damage) (you: -3 hp)",
    "Caesar: hp +5; Caesar: pp -2": "(HP +5, pp -2) (+5 hp and -2 pp) (+5 hp. -2 pp.) (+5 hp; -2 pp)",
    "Todd: hp -4": "(Todd: -4 hp) (Todd -4 hp) (todd hp -4) (Todd's HP -4) (-4 hp for Todd) (HP -4 to Todd)",
    "Todd: hp -1; Ardella: hp -1": "(Todd and Ardella: -1 hp) (Todd, Ardella -1 hp)",
    "Todd: hp -4; Todd gains Torch": "(Todd: -4 hp, +Torch)",
    "Cave Goblin: hp -5": "(goblin -5 hp) (the goblin: -5 HP)",
    "Caesar: Gold +5": "(+5 Gold!) (Gold +5) (+5 Gold coins)",
    "Caesar: Mana -1": "(-1 mana)",
    "Caesar gains Flare Gun": "(+Flare Gun) (+ flare gun) (+a flare gun)",
    "Caesar gains Key to the Crypt": "(+Key to the Crypt)",
    "Caesar gains Healing Potion x2": "(+2 Healing Potions) (+2x potion) (+Healing Potion x2)",
    "Caesar loses Rope": "(-Rope)",
    "Caesar is rid of muddy": "(-muddy)",
    "Caesar: hp -3; Caesar comes under Webbed": "(-3 hp, webbed) (-3 hp, +webbed)",
    "Caesar comes under Slow, dodge roll -2, 2 rounds": "(slow, -2 to dodge, 2 turns) "
    "(-2 to dodge, slow, 2 rounds) (+Slow, dodge -2 for 2 turns)",
    "Todd comes under Stunned, 1 round": "(Todd is stunned, 1 turn) (Todd: stunned for 1 round)",
    "Caesar comes under Poisoned, damage 2": "(poisoned, -2 hp per turn) (Poisoned: 2 damage a round)",
    "Caesar comes under Blessed, attack +2, 3 rounds": "(+2 attack, blessed, 3 turns)",
    "Caesar moves to Underground Lake": "(-> Underground Lake) (→ lake) (-->lake)",
}


@pytest.mark.parametrize(("meaning", "brackets"), BOOKED.items())
def test_each_way_of_writing_a_change_books_it(meaning, brackets):
    found = books(brackets)
    assert not found.wrong
    meanings = [word(each).partition(" books: ")[2] for each in found.booked]
    assert meanings == [f"{meaning}."] * (brackets.count("(") + brackets.count("[–"))


@pytest.mark.parametrize(
    ("bracket", "why"),
    [
        ("(-3 hp", "Close the bracket"),
        ("(+Rope", "Close the bracket"),
        ("(-3 hp +5 gold)", "with commas"),
        ("(-three hp)", "in digits"),
        ("(3 hp)", "a + or a -"),
        ("(loses 3 hp)", "a + or a -"),
        ("(+3 hpp)", "a slip for `hp`"),
        ("(-1d6 hp)", "is no change"),
        ("(-3.5 hp)", "is no change"),
        ("(Todd -4)", "is no change"),
        ("(-3 hp, and a nasty bruise)", "“and a nasty bruise” is no change"),
        ("(Zed: -4 hp)", "“Zed” names no one"),
        ("(Zed HP -4)", "“Zed” names no one"),
        ("(-4 hp for Zed)", "“Zed” names no one"),
        ("(Zed +Rope)", "“Zed” names no one"),
        ("(Zed: Shells +5)", "“Zed” names no one"),
        ("(Zed -> Crypt)", "“Zed” names no one"),
        ("(Zed: webbed, 2 turns)", "“Zed” names no one"),
        ("(-9999999 hp)", "within ±1,000,000"),
        ("(+500 Rope)", "from 1 to 100"),
        ("(webbed, 0 turns)", "at least 1"),
        ("(-3 hp, -Lantern)", "has no “Lantern”"),
        ("(Sanity -1)", "no counter or item"),
        ("(+1 to dodge)", "needs a name"),
    ],
)
def test_a_near_miss_books_nothing_and_says_why(bracket, why):
    found = books(bracket)
    (warning,) = found.wrong
    assert why in word(warning) and not found.booked


def test_asides_are_prose():
    asides = """(4+1=5) (it is -10 outside, after all) (5) (obviously) (well-known) (yes - really)
    (pages 3-5) (-10 degrees) (+1) (COVID-19) (B-52) (GMT +2) (d6+1) (+1 for effort) (roll +1)
    (cause -> effect) (5 -> 6) (97/100 hp) (3 hp left) (8 gold) (in 2 turns) (2 turns) (1-2 hp)
    (Todd - the fox) (Todd nodded) (Todd: hello) (Todd, of course) (unarmed) (note: locked)
    (that would have been about -10 hp) (-_-) (+/- 5) (:-P) (see rule 3) (A-Z) (-10 outside)
    (– or so he says –) (- I think) (a -5 penalty) (well, 2 turns) (HP 100 -> 97) (tired, hungry)
    (Todd – 2 rooms away) (the goblin — 3 feet tall) (Todd—2nd in line) [4] [4+1=5]"""
    assert books(asides) == PassageBooks()


_PIECES = (
    "( ) [ ] + - -> : , . x2 2 0 99999999999 hp Todd everyone Rope webbed turns to dodge for and é"
)


@seeded
@given(st.lists(st.sampled_from([*_PIECES.split(), " ", " ", " "]), max_size=12))
def test_any_bracket_is_booked_or_explained_or_prose(pieces):
    found = books(f"({''.join(pieces)}) ({' '.join(pieces)})")
    assert all(word(each) for each in (*found.booked, *found.wrong))


@pytest.mark.parametrize(
    ("post", "die", "text", "offers"),
    [
        ("[b]Take the silver crown from the altar.[/b]", 4, "", ["(+Silver Crown)"]),
        ("[b]Take the silver crown.[/b]", 2, "", []),
        ("[b]Take the silver crown.[/b]", 4, "Yours. (+Cursed Crown)", []),
        ("[b]Take cover.[/b]", 4, "", []),
        ("[b]Go north.[/b]", 4, "", ["(-> North)"]),
        ("[b]Go north.[/b]", 4, "(-> Grove)", []),
        ("[wait]", 4, "You find a flare gun under the seat.", ["(+Flare Gun)"]),
        ("[wait]", 4, "You find a flare gun. (+Flare Gun)", []),
        (
            "[wait]",
            4,
            "Caesar finds 30 gold and you pick up two arrows.",
            ["(+30 Gold)", "(+Arrows x2)"],
        ),
        ("[wait]", 4, "You find a secret door. You find the lock jammed.", []),
        ("[wait]", 4, "Ouch, −3 HP.", ["(−3 HP)"]),
    ],
)
def test_a_bracket_is_offered_and_not_booked(post, die, text, offers):
    assert list(books(text, post=post, die=die).offers) == offers
    assert len(books(" ".join(offers)).booked) == len(offers)
    assert len(a_round(post=post, die=die).end.characters["Caesar"].items) == 3


def hp(table, name="Ysolde"):
    return Vitals.of(table.state.characters[name]).hp


def test_a_drafts_narration_is_booked_as_it_finally_stands():
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.say("gm", "[gm setting hold: on]")
    table.resolve(post=True)
    for words, left in (
        ("(-3 hp)", 97),
        ("Worse. (-5 hp)", 95),
        ("(Zed -1 hp)", 100),
        ("(-2 hp)", 98),
    ):
        table.gm(f"narrate Ysolde: {words}")
        assert hp(table) == left
    table.say("bob", "[do hum]")
    table.say("gm", "[gm resolve]")
    table.resolve(post=True)
    assert table.acts("Grum") == ["do taken"]
    assert (hp(table), len(table.rounds)) == (98, 1)


@pytest.mark.parametrize("cut_at", ["\0", "Dice"])
def test_a_pasted_result_books_nothing_again(cut_at):
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.gm("narrate Ysolde: Ouch. (Ysolde -3 hp)")
    table.say("gm", table.resolve().partition(cut_at)[0])
    table.play(ann="[do hum]")
    assert (hp(table), len(table.rounds)) == (97, 2)


def test_the_gms_words_under_a_pasted_result_are_booked():
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.say("gm", f"{table.resolve()}\nThen acid drips. (Ysolde -5 hp)")
    table.play(ann="[do hum]")
    assert hp(table) == 95


def test_a_wrong_bracket_beside_resolve_stops_the_roll():
    table = Table()
    post = table.say("gm", "[gm narrate Ysolde: Ouch. (Zed -3 hp)] [gm resolve]")
    table.watch()
    assert not table.rounds and "“Zed” names no one" in table.posted()[-1]
    table.edit(post, "[gm narrate Ysolde: Ouch. (-3 hp)] [gm resolve]")
    table.watch()
    table.stop()
    assert hp(table) == 97


def test_a_wrong_bracket_beside_publish_holds_the_draft_and_keeps_the_words():
    table = Table()
    table.say("gm", "[gm setting hold: on]")
    table.play(ann="[do pry the hatch]")
    table.say("gm", "[gm narrate Ysolde: Ouch. (Zed -3 hp)] [gm publish]")
    table.watch()
    assert table.head.game.drafted and "“Zed” names no one" in table.posted()[-1]
    table.say("gm", "[gm publish]")
    table.watch()
    table.stop()
    assert "Ouch." in table.posted()[-1] and hp(table) == 100


def test_a_bracket_that_is_typed_into_a_pasted_result_is_pointed_out():
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.say("gm", "[gm narrate Ysolde: Ouch. (-3 hp)]")
    pasted = table.resolve().replace("Ouch.", "Ouch (it is -10 outside). (+Scar) (Grum -2 hp)")
    table.say("gm", pasted)
    (told,) = (each for each in resolve(table.session()).notes if "pasted result" in each)
    assert "books nothing: (+Scar), (Grum -2 hp). " in told
    assert not any("pasted result" in each for each in resolve(table.session()).notes)
    assert hp(table) == 97


@pytest.mark.parametrize("closed_by", ["tag", "clock"])
def test_watch_holds_a_round_whose_wrong_bracket_the_gm_has_not_heard_of(closed_by):
    table = Table()
    table.say("gm", "[gm narrate Ysolde: Ouch. (Zed -3 hp)]")
    table.say("ann", "[do pry the hatch]")
    table.say(
        "gm", "[gm resolve]" if closed_by == "tag" else "[gm deadline: 1h] [gm setting quorum: 0]"
    )
    for seconds in (0, 2700, 900):
        table.watch(seconds)
    assert table.head.game.stage == "held"
    assert sum("“Zed” names no one" in post for post in table.posted()) == 1
    assert not any("Ouch" in post for post in table.posted())
    table.say("gm", "[gm narrate Ysolde: Ouch. (-3 hp)] [gm publish]")
    table.watch()
    table.stop()
    assert "Ouch." in table.posted()[-1] and hp(table) == 97


def test_watch_does_not_repeat_a_private_bracket_in_the_thread():
    table = Table()
    table.say("ann", "[do pry the hatch]")
    table.gm("narrate Ysolde: Ouch. (Grum: +Crown)")
    table.say("gm", "[gm remove Grum] [gm resolve]")
    table.watch()
    table.stop()
    assert "waits for the GM" in table.posted()[-1] and "Crown" not in table.posted()[-1]


def in_the_cave(post, commands):
    return Played(f"{SCENES['fight']}--- p1\n{post}\n--- gm\n{commands} [gm resolve]\n")


@pytest.mark.parametrize(
    ("post", "offers"),
    [
        ("[do snatch the key off his belt]", ["(+Iron Key, Cave Goblin: -Iron Key)"]),
        ("[do pluck the moss]", ["(+Moss)"]),
        ("[do go down to the iron door]", []),
    ],
)
def test_an_offer_names_what_is_really_there(post, offers):
    game = in_the_cave(post, "[gm give Cave Goblin: Iron Key, Moss Cloak] [gm roll Caesar: 4]")
    record = game.records[-1]
    assert list(books_of(record).get("Caesar", PassageBooks()).offers) == offers
    for offer in offers:
        taken_up = books_of(record, {"Caesar": offer})["Caesar"]
        assert taken_up.booked and not taken_up.wrong and not taken_up.offers


@pytest.mark.parametrize(
    ("bracket", "carried", "left"),
    [("(+gem)", 1, 1), ("(+Gem x2)", 2, 0), ("(+3 Gems)", 3, 0), ("(+Gem, +Gem, +Gem)", 3, 0)],
)
def test_a_gain_comes_from_the_floor_where_it_lies(bracket, carried, left):
    room = a_round().end.characters["Caesar"].room
    game = in_the_cave("[wait]", f"[gm give {room}: Gem x2] [gm narrate Caesar: Yours. {bracket}]")
    state = game.records[-1].end
    assert state.characters["Caesar"].items.count("Gem") == carried
    assert state.rooms[room].items.count("Gem") == left


@pytest.mark.parametrize(
    ("world", "offers"),
    [("", ("(-> Boss Room)",)), ("[gm link Start Room: Underground Lake, shown]", ())],
)
def test_a_new_room_is_offered_only_where_the_gm_has_built_no_doors(world, offers):
    game = in_the_cave("[do go to the boss room]", f"{world} [gm roll Caesar: 4]")
    assert books_of(game.records[-1]).get("Caesar", PassageBooks()).offers == offers
