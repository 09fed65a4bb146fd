"""The plain forms, without a browser."""

import lxml.html
import pytest

from rtd_bot.model.items import Affliction, Effect
from rtd_bot.play.open_round import state_now
from rtd_bot.referee.forms import FORMS
from rtd_bot.rules.economy.counters import HIGHEST, CounterKinds
from rtd_bot.rules.economy.ways import Doorways
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from tests.desk.tab import Tab, desk_at, words_of
from tests.helpers import Table


def now(table):
    return state_now(table.head.game)


def form(tab, kind, *subject):
    game = tab.page.xpath("//a[.='World']/@href")[0].replace("/world?", f"/edit/{kind}?")
    return tab.go(game + "".join(f"&of={name}" for name in subject))


def save(tab, kind, *subject, fields):
    return form(tab, kind, *subject).press("Save", **fields)


def refusals(tab, kind, *subject, fields):
    """The reason for each wrong field."""
    (sent,) = form(tab, kind, *subject).page.xpath("//main//form[@class='card']")
    answer = tab.client.post(sent.get("action"), data=dict(sent.form_values()) | fields)
    assert answer.status_code == 422
    reasons = lxml.html.fromstring(answer.text).find_class("refusal")
    return {each.get("data-field"): words_of(each) for each in reasons}


THINGS = [
    ("room", {"name": "Hall, East", "danger": "safe", "area": "Keep", "items": "Rope\nBread x3"}),
    ("room", {"name": "Crypt", "description": "Cold, wet [and] dark: mind #1."}),
    ("counter", {"name": "Mana", "start": "2", "max": "5", "resets on rest": "on", "hidden": "on"}),
    ("item", {"name": "Axe", "attack": "+3", "attack roll": "-1", "slot": "hand", "price": "8"}),
    (
        "item",
        {
            "name": "Dr: Fang",
            "attack": "+2",
            "piercing": "on",
            "inflicts": "Sick, Very",
            "inflicts rd": "5",
            "inflicts rounds": "3",
            "inflicts damage": "2",
            "inflicts all roll": "-1",
            "inflicts immobile": "on",
            "grants": "Bold",
            "grants attack": "+4",
        },
    ),
    ("skill", {"name": "Toll", "kind": "mends", "power": "16", "hits all": "on", "cooldown": "2"}),
    (
        "character",
        {
            "name": "Lich",
            "hp": "70",
            "in": "Vault",
            "hostile": "on",
            "hidden hp": "on",
            "power": "9",
        },
    ),
    ("character", {"name": "Marl", "trader": "on", "items": "Axe x2", "skills": "Guard"}),
    ("character", {"name": "Gary", "follows": "Ysolde", "creature": "dog"}),
]


@pytest.mark.parametrize(("kind", "fields"), THINGS)
def test_a_form_shows_again_what_was_typed_into_it(tab, table, kind, fields):
    assert not save(tab, kind, fields=fields).refused, tab.messages
    shown = FORMS[kind].values(now(table), [fields["name"]]) | {"name": fields["name"]}
    assert {name: "on" if shown[name] is True else str(shown[name]) for name in fields} == fields


@pytest.mark.parametrize(
    ("kind", "fields"), [thing for thing in THINGS if "description" not in thing[1]]
)
def test_the_tags_that_a_form_shows_do_the_same_when_typed(tab, table, kind, fields):
    tags = save(tab, kind, fields=fields).messages
    other = Table(name="2")
    other.gm(tags)
    for part in ("rooms", "items", "skills", "characters", "plugins"):
        assert getattr(now(other), part) == getattr(now(table), part)


def test_whatever_was_set_on_an_item_or_a_counter_can_be_taken_back(tab, table):
    table.gm(
        "counter Gold: money, start 2, max 9, resets on rest\nitem Plain\n"
        "item Odd: price 3, consumable, slot hand, cures Sick, strikes, power 4, piercing, hits all,"
        " cost 1 Gold, summons Rat, attack +1, inflicts Weak, 2 rounds, grants Bold"
    )
    for kind, name in (("item", "Odd"), ("counter", "Gold")):
        save(tab, kind, name, fields=dict.fromkeys(FORMS[kind].values(now(table), [name]), ""))
        assert not tab.refused, tab.messages
    state = now(table)
    assert FORMS["item"].values(state, ["Odd"]) == FORMS["item"].values(state, ["Plain"])
    gold = CounterKinds.of(state).by_key["gold"]
    assert (gold.money, gold.resets, gold.start, gold.max) == (False, False, 0, HIGHEST)


def test_changing_part_of_an_effect_keeps_what_the_form_has_no_field_for(tab, table):
    table.gm("skill Web: inflicts Stuck, rd 5, 2 rounds, dodge roll -2, defense -1, immobile")
    save(tab, "skill", "Web", fields={"inflicts rounds": "4"})
    stuck = Effect(
        name="Stuck", rounds=4, rolls={"dodge": -2}, stats={"defense": -1}, immobile=True
    )
    assert now(table).skills["web"].inflicts == Affliction(stuck, 5)


def test_a_form_undoes_nothing_that_happened_while_it_was_open(tab, table):
    table.gm("give Grum: Rope, Bread x2")
    form(tab, "character", "Grum")
    table.gm("damage Grum: 30\ngive Grum: Gem")
    tab.press("Save", name="Grumble", attack="15", items="Bread\nTorch")
    assert tab.messages == (
        "[gm set Grum: attack 15] [gm take Grum: Rope, Bread] [gm give Grum: Torch] "
        "[gm rename Grum: Grumble]"
    )
    who = now(table).characters["Grumble"]
    assert (Vitals.of(who).hp, sorted(who.items)) == (70, ["Bread", "Gem", "Torch"])


def test_copies_of_an_npc_each_get_its_belongings(tab, table):
    save(tab, "character", fields={"name": "Rat", "copies": "2", "hp": "4", "items": "Tail"})
    rats = [now(table).characters[name] for name in ("Rat 1", "Rat 2")]
    assert [(Vitals.of(rat).max_hp, rat.items) for rat in rats] == [(4, ("Tail",))] * 2
    assert "already one called Rat" in refusals(tab, "character", fields={"name": "Rat"})["name"]


def test_a_way_is_locked_hidden_opened_and_closed(tab, table):
    def doorways():
        found = Doorways.of(now(table).rooms["Stairs"])
        return found.locks, list(found.hidden)

    save(tab, "way", "Stairs", "Vault", fields={"key": "Brass Key", "hidden": "on"})
    assert doorways() == ({"Vault": "Brass Key"}, ["Vault"])
    save(tab, "way", "Stairs", "Vault", fields={"key": ""})
    assert doorways() == ({"Vault": ""}, ["Vault"])
    save(tab, "way", "Stairs", "Vault", fields={"locked": "", "hidden": ""})
    assert doorways() == ({}, [])
    form(tab, "way", "Stairs", "Vault").press("Close this way for good")
    assert (tab.messages, now(table).rooms["Stairs"].links) == ("[gm unlink Stairs: Vault]", {})


@pytest.mark.parametrize(
    ("kind", "subject", "fields", "wrong"),
    [
        (
            "character",
            [],
            {"name": "Orc", "hp": "0", "attack": "lots", "actions": "900"},
            "hp attack actions",
        ),
        ("character", [], {"name": "", "hp": "5"}, "name"),
        ("character", [], {"name": "Orc", "copies": "0", "items": "Club"}, "copies"),
        ("character", ["Grum"], {"name": "Wick"}, "name"),
        ("character", ["Grum"], {"hp": "+5"}, "hp"),
        ("character", ["Troll"], {"hostile": "on", "follows": "Grum"}, "follows"),
        ("room", [], {"name": "vault"}, "name"),
        ("room", ["Vault"], {"description": "Long. " * 200}, "description"),
        ("way", [], {"from": "Vault", "to": "Vault", "hidden": "on"}, "to"),
        ("item", [], {"name": "Axe", "price": "cheap", "inflicts rounds": "2"}, "price inflicts"),
        ("counter", [], {"name": "Mana", "start": "9", "max": "3"}, "start"),
        ("level", [], {"attack": "2"}, "xp"),
    ],
)
def test_each_wrong_field_is_named_and_nothing_changes(tab, table, kind, subject, fields, wrong):
    before = now(table)
    reasons = refusals(tab, kind, *subject, fields=fields)
    assert sorted(reasons) == sorted(wrong.split())
    assert "changed nothing" not in str(reasons)
    assert now(table) == before


def test_levels_are_added_in_turn(tab):
    save(tab, "level", fields={"xp": "30", "max hp": "10", "skills": "Haymaker"})
    assert tab.messages == "[gm level 2: xp 30, max hp +10, skill Haymaker]"
    assert form(tab, "level").heading == "Level 3"


def test_settings_and_the_waitlist(tab, table):
    fields = {"player_cap": "3", "deadline": "2 days", "hold": "on", "enable fear": "on"}
    tab.follow("Setup").press("Save", **fields)
    settings = now(table).settings
    assert (settings.deadline, settings.hold, settings.subsystems) == (172_800, True, ("fear",))
    assert tab.press("Save", deadline="").messages == "[gm setting deadline: default]"
    assert tab.press("Save", deadline="soon").refused

    for account, name in (("dan", "Dara"), ("eve", "Evert")):
        table.say(account, f"Name: {name}\nCreature: Elf")
    table.time += 60
    tab.follow("Round").follow("Characters").press("[gm approve Evert]").press("[gm remove Dara]")
    assert "Evert" in now(table).characters
    assert not now(table).applicants


def test_starting_hit_points_reach_the_first_players_until_a_round_is_rolled(tab, table):
    tab.follow("Setup").press("Save", hp="40").press("Save", hp="60")
    table.play()
    tab.reload().press("Save", hp="10")
    assert Vitals.of(now(table).characters["Grum"]).max_hp == 60


def test_a_game_with_no_campaign_shows_none_of_it():
    table = Table(world="Welcome.")
    tab = Tab(desk_at(table)).open(table.board.source).follow("World")
    assert "Nothing is needed here" in tab.says()
    assert not form(tab, "item").page.xpath("//details[@open]")

    tab.follow("World").press("Load The Mill at Eelford")
    assert "Mill Yard to Wheelhouse locked by Iron Key" in tab.says()
    state = now(table)
    for link in tab.page.xpath("//ul[@class='things']//a/@href"):
        assert tab.go(link).press("Save").messages == "Nothing was changed."
    assert now(table) == state


def test_email_dungeon_has_stats_and_no_hit_points():
    table = Table(cast={}, world="[gm rules: email dungeon]")
    tab = Tab(desk_at(table)).open(table.board.source)
    assert not form(tab, "character").page.xpath("//input[@name='hp' or @name='power']")
    tab.press("Save", name="Ogre", strength="4")
    assert now(table).characters["Ogre"].stats["strength"] == 4
    for kind in ("item", "level", "room"):
        assert "HP" not in form(tab, kind).says()


def test_the_form_of_someone_who_has_gone_says_so(tab, table):
    form(tab, "character", "Troll")
    table.gm("remove Troll")
    assert "no longer in the game" in tab.press("Save", hp="3").messages


@pytest.mark.parametrize("asked_on", ["the start page", "the setup page"])
def test_email_dungeon_governs_the_sheets_that_were_posted_before_it_was_chosen(asked_on):
    table = Table(cast={}, world="Welcome.")
    table.say(
        "ann",
        "Name: Tam\nStrength: 3\nCharisma: 2\nWisdom: 2\nGear: a, b, c, d, e\nFaith: A\nHope: B\nLove: C",
    )
    tab = Tab(desk_at(table))
    if asked_on == "the start page":
        tab.open(table.board.source, rules="email dungeon")
    else:
        tab.open(table.board.source).follow("Setup").press("Save", rules="email dungeon")
    assert now(table).settings.rules == "email dungeon"
    assert now(table).characters["Tam"].stats["strength"] == 3
