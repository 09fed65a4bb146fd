"""Whatever a GM can make by a command, they can make by a form."""

import re

import pytest

from rtd_bot.model.state import State
from rtd_bot.referee.forms import FORMS
from rtd_bot.referee.forms.events import events_in
from rtd_bot.rules import COMMANDS
from rtd_bot.rules.registry import PLUGINS
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.setting_values import options
from tests.desk.tab import Tab, desk_at
from tests.desk.test_world_forms import form, now, refusals, save
from tests.helpers import WORLD, Table

ON_THE_ROUND_PAGES = """
    resolve status publish narrate override reroll before after undo act count strike approve
    judge outcome trigger injury move adjust damage heal effect cure
"""
ON_THE_START_PAGES = "rules style start"
DONE_BY_ANOTHER = {
    "area": "room",
    "deadline": "setting",
    "stakes": "setting",
    "roll": "override",
    **dict.fromkeys(("bonus", "stat", "oppose"), "judge"),
}

# Each step: the form, its subject, what is filled in (or the button that removes it), and its tags.
ROLL_TO_DODGE = [
    (
        "room",
        {"name": "Pass", "light": "dark", "fear": "1", "is cold": "on", "items": "Flint"},
        "room Pass: dark, fear +1, cold | give Pass: Flint",
    ),
    ("room Pass", {"is cold": "", "items": ""}, "room Pass: not cold | take Pass: Flint"),
    ("room Pass", {"description": "Snow, and more"}, "describe Pass: Snow, and more"),
    ("way", {"from": "Vault", "to": "Pass", "fatigue": "2"}, "link Vault: Pass, fatigue 2, shown"),
    ("way Vault Pass", "Close this way for good", "unlink Vault: Pass"),
    (
        "item",
        {"name": "Lamp", "light": "3", "dim light": "1", "needs": "Tin", "guard roll": "1"},
        "item Lamp: guard roll +1, light 3/1, needs Tin",
    ),
    ("item", {"name": "Eel", "food": "plain", "raw": "on"}, "item Eel: food, raw"),
    ("item Eel", {"food": "good"}, "item Eel: good"),
    ("skill", {"name": "Zap", "charges": "2"}, "skill Zap: charges 2"),
    ("counter", {"name": "Gold"}, "counter Gold"),
    ("item Eel", {"restores Gold": "5"}, "item Eel: restores 5 Gold"),
    ("item Eel", {"restores Gold": ""}, "item Eel: restores 0 Gold"),
    ("level", {"xp": "9"}, "level 2: xp 9"),
    (
        "character Grum",
        {"fatigue": "2", "cobble": "3", "appearance": "Tall, grey", "aliases": "Grumpy"},
        'set Grum: fatigue 2, cobble 3, "appearance Tall, grey" | alias Grum: Grumpy',
    ),
    (
        "character Grum",
        {"items": "Lamp", "equipped": "Lamp", "skills": "Zap"},
        "give Grum: Lamp | equip Grum: Lamp | teach Grum: Zap",
    ),
    ("character Grum", {"equipped": ""}, "unequip Grum: Lamp"),
    (
        "character",
        {"name": "Bat", "copies": "2", "fear": "1", "description": "Loud"},
        "npc Bat: x2, fear 1 | describe Bat 1: Loud | describe Bat 2: Loud",
    ),
    ("character Troll", {"name": "Ogre"}, "rename Troll: Ogre"),
    ("character Ogre", "Take Ogre out of the game", "remove Ogre"),
    (
        "trait",
        {"who": "Grum", "name": "Sly", "talent": "lock, window", "dodge roll": "1", "named": ""},
        "trait Grum: Sly, dodge roll +1, +1 to lock or window",
    ),
    (
        "trait Grum Sly",
        {"defense": "2"},
        "trait Grum: Sly, dodge roll +1, defense +2, +1 to lock or window",
    ),
    ("trait Grum Sly", "Take this trait away", "forget Grum: Sly"),
    (
        "event hazard",
        {"who": "everyone", "attack": "6", "from": "a dart", "inflicts": "Drowsy"},
        "hazard everyone: 6, from a dart, inflicts Drowsy",
    ),
    ("event save", {"who": "Wick"}, "save Wick: rd 4"),
    ("event wound", {"who": "Grum", "wound": "Gash"}, "wound Grum: Gash, minor"),
    ("event aggravate", {"who": "Grum"}, "aggravate Grum"),
    ("event wear", {"who": "Grum", "item": "Lamp"}, "wear Grum: Lamp, decayed"),
    ("event recharge", {"who": "Grum"}, "recharge Grum"),
    ("event kill", {"who": "Wick"}, "kill Wick"),
    ("event revive", {"who": "Wick"}, "revive Wick"),
    ("event secretly", {"who": "Grum", "action": "hide"}, "secretly Grum: hide"),
    ("event dice", {"dice": "2d6+1", "for": "the weather"}, "dice: 2d6+1, the weather"),
    ("event time", {"hours": "2"}, "time: +2 hours"),
    ("account ann", {"warning": "Be kind, please"}, "warn ann: Be kind, please"),
    ("account ann", {"banned": "on"}, "ban ann"),
    ("account ann", {"banned": "", "gm": "on"}, "unban ann | promote ann"),
    ("account ann", {"gm": "", "character": "Pip"}, "demote ann | add ann: Pip"),
    ("settings", {"verbs": "bonk = attack"}, "setting verbs: bonk = attack"),
    ("settings", {"verbs": "biff = attack"}, "setting verbs: none | setting verbs: biff = attack"),
    ("settings", {"guard_table": "0 0 1 2 3 3"}, "setting guard_table: 0 0 1 2 3 3"),
    ("Setup", {"paused": "on", "enable wear": ""}, "disable: wear | pause"),
    ("Setup", {"paused": "", "enable wear": "on"}, "enable: wear | resume"),
]
EMAIL_DUNGEON = [
    ("room Vault", {"terrain": "floor\ngallery"}, "terrain Vault: floor, gallery"),
    ("way Stairs Vault", {"ways": "2"}, "link Stairs: Vault, x2"),
    ("trap", {"name": "Pit", "in": "Vault", "dice": "3"}, "trap Vault: Pit, 3 dice"),
    ("trap Vault Pit", {"found": "on"}, "reveal Vault: Pit"),
    ("trap Vault Pit", {"dice": "", "tn": "4"}, "trap Vault: Pit, tn 4 | reveal Vault: Pit"),
    ("trap Vault Pit", {"found": ""}, "trap Vault: Pit, tn 4"),
    ("event spring", {"trap": "Pit", "who": "Tam", "stat": "wisdom"}, "spring Pit: Tam, wisdom"),
    ("trap Vault Pit", "Take this trap away", "disarm Pit: Vault"),
    ("point", {"name": "Vat", "in": "Vault", "change": "it tips"}, "point Vault: Vat, it tips"),
    (
        "town",
        {"name": "Ash", "shops": "Forge\nMill", "inn": "Swan", "npcs": "Troll"},
        "town Ash: shop Forge, shop Mill, inn Swan, npc Troll",
    ),
    ("town Ash", {"forum": "Well"}, "town Ash: forum Well"),
    (
        "character Troll",
        {"love": "Tam", "eat": "sheep", "plan": "dig, then wait"},
        "virtue Troll: love Tam | drive Troll: eat sheep | plan Troll: dig, then wait",
    ),
    ("event gear", {"who": "Tam", "bonus": "-1"}, "gear Tam: -1"),
    ("event scene", {"scene": "The Crypt"}, "scene: The Crypt"),
    ("event milestone", {}, "milestone"),
]
REFUSAL = ("event refuse", {"who": "Tam"}, "refuse Tam")


def roll_to_dodge(name="1"):
    return Table(world=f"{WORLD} [gm enable: all]", name=name)


def email_dungeon(name="1"):
    world = "[gm rules: email dungeon] [gm room Stairs] [gm room Vault] [gm link Stairs: Vault]"
    return Table(cast={}, world=f"{world} [gm npc Troll] [gm add ann: Tam]", name=name)


def desk(table):
    return Tab(desk_at(table)).open(table.board.source)


def tags(step):
    return [f"[gm {tag}]" for tag in step[2].split(" | ")]


def take(tab, step):
    place, fields, _ = step
    if place == "Setup":
        return tab.follow("Setup").press("Save", **fields)
    form(tab, *place.split())
    if isinstance(fields, str):
        return tab.press(fields)
    on_the_page = tab.page.xpath("//main//form//@name")
    assert set(fields) <= set(on_the_page), place
    return tab.press("Make it happen" if place.startswith("event") else "Save", **fields)


def test_every_command_has_a_form():
    steps = [*ROLL_TO_DODGE, *EMAIL_DUNGEON, REFUSAL]
    given = {re.match(r"\[gm (\w+)", tag)[1] for step in steps for tag in tags(step)}
    given |= {*ON_THE_ROUND_PAGES.split(), *ON_THE_START_PAGES.split()}
    assert [verb for verb in COMMANDS if DONE_BY_ANOTHER.get(verb, verb) not in given] == []


@pytest.mark.parametrize(
    ("game", "steps"), [(roll_to_dodge, ROLL_TO_DODGE), (email_dungeon, EMAIL_DUNGEON)]
)
def test_each_form_gives_its_tags_which_do_the_same_when_typed(game, steps):
    table, typed = game(), game("2")
    tab = desk(table)
    for step in steps:
        assert take(tab, step).messages.startswith(" ".join(tags(step))), step
        assert not tab.refused
    typed.gm("\n".join(tag for step in steps for tag in tags(step)))
    for part in ("rooms", "items", "skills", "characters", "plugins", "settings", "warnings"):
        assert getattr(now(typed), part) == getattr(now(table), part)

    for link in tab.follow("World").page.xpath("//ul[@class='things']//a/@href"):
        assert tab.go(link).press("Save").messages == "Nothing was changed."
    assert form(tab, "settings").press("Save").messages == "Nothing was changed."


def test_a_butterfly_is_refused_only_once_it_has_been_spent():
    table = email_dungeon()
    table.say("ann", "[do climb the wall]")
    table.gm("judge Tam: vs 50, +3")
    table.resolve(post=True)
    tab = desk(table)
    assert "spent no Butterfly" in take(tab, REFUSAL).messages
    table.gm("scene Dawn")
    table.say("ann", "[butterfly: the wall has fallen]")
    table.time += 60
    assert (
        take(tab.follow("Round").press("Check for new posts"), REFUSAL).messages
        == "[gm refuse Tam]"
    )


def test_every_detail_of_a_plug_in_and_every_setting_has_a_field():
    fields = {"room": set(), "item": set(), "character": set(), "settings": set()}
    for table in (roll_to_dodge(), email_dungeon("2")):
        table.gm("level 2: xp 9")
        tab = desk(table)
        pages = [(kind,) for kind in fields] + [
            ("character", name) for name in now(table).characters
        ]
        for kind, *subject in pages:
            page = form(tab, kind, *subject).page
            names = page.xpath("//main//form//@name | //main//form//option/@value")
            fields[kind] |= {re.sub("^(is|counter) ", "", name).lower() for name in names}

    takes_back = {"indoors", "warm", "not", "shown hp", "not trader", "hits one"}
    goes_without_saying = {"strikes"}
    of_a_sleeper = {"hungry", "injured"}
    needless = takes_back | goes_without_saying | of_a_sleeper
    for plugin in RoundContext(State(title=""), PLUGINS).all_plugins:
        for kind in ("room", "item", "character"):
            details = getattr(plugin, f"{kind}_details")().keys()
            assert details - fields[kind] - needless == set(), kind
    of_a_chat = {name for name, each in options().items() if each.about.group == "Bridged rooms"}
    assert options().keys() - fields["settings"] == {"subsystems", "gms", *of_a_chat}


def test_a_game_shows_no_form_or_field_of_a_part_that_it_does_not_use(tab, table):
    makers = tab.follow("World").page.xpath("//nav[@class='makers']/a/text()")
    assert makers == ["room", "way", "NPC", "item", "skill", "trait", "counter", "level"]
    assert "no use for" in form(tab, "trap").messages
    assert not {"light", "fear", "terrain"} & FORMS["room"].values(now(table), []).keys()
    assert not {"light", "food", "needs"} & FORMS["item"].values(now(table), []).keys()
    assert not {"spring", "wound", "time", "scene"} & set(events_in(now(table)))


def test_the_result_tells_what_is_meant_for_the_players_and_no_more():
    table = roll_to_dodge()
    table.gm("setting layout: log\nnpc Lurker: in Vault\ngive Lurker: Net")
    tab = desk(table)
    for step in [
        ("event hazard", {"who": "Lurker", "attack": "5"}, ""),
        ("event wear", {"who": "Lurker", "item": "Net"}, ""),
        ("trait", {"who": "Lurker", "name": "Quiet", "all roll": "1"}, ""),
        ("event dice", {"dice": "d20", "for": "the weather"}, ""),
        ("event dice", {"dice": "d20", "for": "the ambush", "secret": "on"}, ""),
        ("event hazard", {"who": "Wick", "attack": "5", "from": "a dart"}, ""),
        ("event secretly", {"who": "Grum", "action": "pocket the ruby"}, ""),
        ("account ann", {"warning": "no peeking"}, ""),
        ("trait", {"who": "Ysolde", "name": "Nimble", "all roll": "1"}, ""),
        ("trait", {"who": "Wick", "name": "Cursed", "all roll": "-1", "named": ""}, ""),
    ]:
        assert not take(tab, step).refused
    table.say("ann", "[do leap]")
    table.resolve(post=True)
    posted = str(table.board.sent)
    assert all(words in posted for words in ("weather", "a dart", "no peeking", "Nimble"))
    assert not any(words in posted for words in ("ambush", "ruby", "Cursed", "Lurker"))


@pytest.mark.parametrize(
    ("game", "place", "fields", "wrong"),
    [
        (roll_to_dodge, "trait", {}, "who name"),
        (roll_to_dodge, "trait", {"who": "Grum", "name": "Sly", "talent": "the"}, "talent"),
        (roll_to_dodge, "item", {"name": "Lamp", "light": "-1"}, "light"),
        (roll_to_dodge, "event hazard", {"who": "Grum", "from": "a dart"}, "attack"),
        (roll_to_dodge, "event wear", {"who": "Grum", "item": "Harp"}, "item"),
        (roll_to_dodge, "event aggravate", {"who": "Grum"}, "who"),
        (roll_to_dodge, "event dice", {"dice": "lots"}, "dice"),
        (roll_to_dodge, "event time", {"until": "noon", "hours": "2"}, "hours"),
        (roll_to_dodge, "account gm", {"gm": ""}, "gm"),
        (roll_to_dodge, "settings", {"marks": "bold\nloud", "die": "0"}, "marks die"),
        (email_dungeon, "trap", {"name": "Pit", "in": "Vault", "dice": "2", "tn": "4"}, "tn"),
        (email_dungeon, "point", {}, "name in"),
        (email_dungeon, "town", {"name": "Ash", "npcs": "Troll\nTam"}, "npcs"),
    ],
)
def test_each_wrong_field_is_named(game, place, fields, wrong):
    reasons = refusals(desk(game()), *place.split(), fields=fields)
    assert sorted(reasons) == sorted(wrong.split())


def test_what_no_command_takes_back_is_refused_and_not_passed_over():
    table = email_dungeon()
    table.gm("enable: eating\ntown Ash: shop Forge\nitem Eel: raw, good\nterrain Vault: mud")
    tab = desk(table)
    assert "not take Forge off" in save(tab, "town", "Ash", fields={"shops": "Mill"}).messages
    assert list(refusals(tab, "item", "Eel", fields={"food": "plain", "raw": ""})) == [
        "food",
        "raw",
    ]
    assert list(refusals(tab, "room", "Vault", fields={"terrain": ""})) == ["terrain"]


@pytest.mark.parametrize(
    ("place", "fields", "reasons"),
    [
        ("settings", {"player_cap": "two"}, {"player_cap": "Give a number from 0 to 1,000,000."}),
        ("settings", {"deadline": "soon"}, {"deadline": "Give a time such as 10m, 48h or 3 days."}),
        ("item", {"name": "Axe", "price": "cheap"}, {"price": "Give a whole number here."}),
        (
            "item",
            {"name": "Axe", "price": "3 Shells"},
            {"price": "No money is called “Shells”. Make a counter for it first."},
        ),
        (
            "event dice",
            {"dice": "lots"},
            {"dice": "“lots” does not begin with one kind of dice, such as 2d6+1 or d20."},
        ),
        (
            "room",
            {"name": "Vault", "way from": "Vault"},
            {"name": "There is already one called Vault. Give this one another name."},
        ),
    ],
)
def test_a_reason_speaks_of_the_field_and_of_no_command(tab, place, fields, reasons):
    assert refusals(tab, *place.split(), fields=fields) == reasons


def test_the_gm_keeps_their_name_after_a_command_that_the_result_tells(table):
    table.board.say("gm", "Welcome, all.", name="Gwen")
    assert not take(desk(table), ("event dice", {"dice": "d6"}, "")).refused
    assert now(table).accounts["gm"] == "Gwen"
