"""The ready world loads with one command, and can be played from the shop to the boss in plain words."""

from pathlib import Path

import pytest

from rtd_bot.referee.ready_worlds import ready_world
from rtd_bot.report.draft_file import write_draft
from tests.rules.transcripts import Played

JOINING = "--- ann\nName: Odo\nCreature: Human\n--- ben\nName: Tansy\nCreature: Human\n"


def round_of(odo, tansy, gm=""):
    return f"--- ann\n{odo}\n--- ben\n{tansy}\n--- gm\n{gm} [gm resolve]\n"


def played(*rounds):
    world = ready_world("eelford").read_text(encoding="utf-8")
    return Played(f"--- gm\nWelcome.\n--- private\n{world}\n{JOINING}{''.join(rounds)}")


def sure_hits(target, hp=1):
    return f"[gm set {target}: hp {hp}] [gm roll Odo, Tansy: 5] [gm roll {target}: dodge 2]"


SHOPPING = round_of("go to the chandlery", "go to the chandlery") + round_of(
    "buy a boathook", "buy a pepper bomb and an eel pie"
)
TO_THE_MILL = round_of("back to the square", "follow Odo") + round_of(
    "go to the mill yard", "follow Odo"
)
WEEVILS = round_of("wait", "throw the bomb at them", sure_hits("Weevil 1, Weevil 2, Weevil 3"))


def test_one_command_loads_it_and_the_first_round_gives_nothing_away(bot):
    Path("new.txt").write_text("--- gm\nWelcome.\n", encoding="utf-8")
    assert "Done" in bot("gm", "new.txt", "eelford").err
    Path("new.txt").write_text(f"--- gm\nWelcome.\n{JOINING}", encoding="utf-8")
    result = bot("resolve", "new.txt").out
    assert "Market Square" in result and "bakers" in result
    assert not any(name in result for name in ("Queen", "Foreman", "Counting Room"))


def test_the_door_stays_shut_without_the_foremans_key():
    game = played(SHOPPING, TO_THE_MILL, WEEVILS, round_of("go to the wheelhouse", "I rest"))
    assert game.acts("Odo") == ["move refused"]
    assert game.taken("Tansy") == ["rest"]


def test_it_is_played_through_to_the_last_level():
    game = played(
        SHOPPING,
        TO_THE_MILL,
        WEEVILS,
        round_of("head up to the granary", "follow Odo"),
        round_of("haymaker the foreman", "wait", sure_hits("Dusty Foreman")),
        round_of("take the key", "pick up the coins"),
        round_of("back to the yard", "follow Odo"),
        round_of("unlock the door and go in", "follow Odo"),
        round_of("hit the queen", "wait", sure_hits("Weevil Queen")),
    )
    odo, tansy = game.who("Odo"), game.who("Tansy")
    assert (odo["room"], tansy["room"]) == ("Wheelhouse", "Wheelhouse")
    assert (odo["counters"]["Crowns"], tansy["counters"]["Crowns"]) == (15 - 8, 15 - 6 - 3 + 24)
    assert odo["skills"] == ["Haymaker", "Patch Up", "Whirlwind"]
    assert (odo["max_hp"], odo["counters"]["XP"]) == (120, 170)


def test_among_like_enemies_a_blow_need_not_say_which():
    game = played(SHOPPING, TO_THE_MILL, round_of("hit it", "smash the nearest bug"))
    assert (game.targets("Odo"), game.targets("Tansy")) == (["Weevil 1"], ["Weevil 2"])


def test_a_gms_order_knows_what_the_character_carries():
    game = played(SHOPPING, TO_THE_MILL, round_of("wait", "hm", "[gm act Tansy: throw the bomb]"))
    assert game.taken("Tansy") == ["use"]


def test_an_enemy_who_is_down_and_not_slain_can_be_looted():
    game = played(
        SHOPPING,
        TO_THE_MILL,
        WEEVILS,
        round_of("up the steps", "follow"),
        round_of("hit him", "wait", sure_hits("Dusty Foreman", hp=18)),
        round_of("loot the foreman", "wait"),
    )
    assert game.who("Dusty Foreman")["state"] == "incapacitated"
    assert (game.count("Odo", "Iron Key"), game.who("Odo")["counters"]["Crowns"]) == (1, 7 + 24)


def test_leaving_the_shop_is_by_its_one_door():
    game = played(SHOPPING, round_of("leave shop", "follow the rest of them"))
    assert (game.room("Odo"), game.room("Tansy")) == ("Market Square", "Market Square")


@pytest.mark.parametrize("words", ["catch up with the others", "go with them", "go upstairs"])
def test_a_straggler_finds_those_who_went_ahead(words):
    ahead = round_of("up the steps", "wait")
    game = played(SHOPPING, TO_THE_MILL, WEEVILS, ahead, round_of("wait", words))
    assert game.room("Tansy") == "Granary"


def test_the_queens_grubs_are_weaker_than_weevils():
    hatching = "[gm move Odo, Tansy: Wheelhouse] [gm act Weevil Queen: use Hatch]"
    game = played(round_of("wait", "wait", f"{hatching} [gm roll Weevil Queen: 4]"))
    grub, weevil = game.state.characters["Grub 1"], game.state.characters["Weevil 1"]
    assert (grub.room, grub.hostile) == ("Wheelhouse", True)
    assert grub.stats["attack"] < weevil.stats["attack"]
    assert game.hp("Grub 1") < game.hp("Weevil 1")
    assert "Egg Heap" not in game.result()


@pytest.mark.parametrize("words", ["dog, bite the foreman", "sic the doggo on him"])
def test_the_terrier_takes_orders_as_a_dog(words):
    set_up = "[gm move Odo, Tansy: Granary] [gm give Odo: Tin Whistle] [gm roll Odo: 4]"
    game = played(round_of("[use Tin Whistle]", "wait", set_up), round_of(words, "wait"))
    assert (game.taken("Terrier"), game.acts("Odo")) == (["attack"], [])
    assert game.words("Terrier") != [""]


def test_to_grab_the_foremans_key_is_no_attack():
    there = round_of("wait", "wait", "[gm move Odo, Tansy: Granary]")
    assert played(there, round_of("I grab the foreman's key!", "wait")).taken("Odo") == ["do"]


def test_an_order_to_equip_them_means_what_was_just_bought():
    order = "--- private\nact Odo: buy a boathook and a leather apron and equip them\n"
    game = played(round_of("go to the chandlery", "wait"), order, round_of("hm", "wait"))
    assert game.who("Odo")["equipped"] == ["Boathook", "Leather Apron"]
    assert "equips Boathook, then equips Leather Apron" in game.log()


def test_an_order_to_equip_an_unknown_thing_says_that_it_is_unknown():
    game = played("--- private\nact Odo: equip the tiara\n", round_of("hm", "wait"))
    assert "Odo equips a thing that is not in the books" in game.log()


def test_what_the_wares_do_is_told_once_to_each_who_arrives():
    game = played(
        round_of("go to the chandlery", "wait"),
        round_of("wait", "wait"),
        round_of("wait", "go to the chandlery"),
        round_of("buy a boathook", "wait"),
    )
    assert [game.result(n).count("Heals 25") for n in (1, 2, 3, 4)] == [1, 0, 1, 0]
    assert "Eel Pie ×12 (3 Crowns)" in game.result()


def test_several_overshoots_are_one_ruling():
    sixes = "[gm roll Odo, Tansy: 6] [gm roll Weevil 1: dodge 6]"
    game = played(SHOPPING, TO_THE_MILL, round_of("hit weevil 1", "hit weevil 1", sixes))
    for text in (game.secrets(), write_draft(game.records[-1])):
        assert text.count("Overshoot on") == 1 and "Overshoot: the GM" not in text
        assert all(roll in text for roll in ("Odo's attack", "Tansy's attack", "Weevil 1's dodge"))
