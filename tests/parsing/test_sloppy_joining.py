"""A sheet that shares its post, or its line, with a greeting, an action or a remark."""

import pytest
from msgspec.structs import replace

from rtd_bot.model.statements import Action, Application, LeftOut
from tests.parsing.helpers import SCENE, said

NEWCOMER = replace(
    SCENE, speaker=(), carried=(), skills=(), form=("name", "creature"), unmarked="count"
)


def sheets(text):
    return [sheet.fields for sheet in said(text, Application, NEWCOMER)]


def left_out(text):
    return [each.text for each in said(text, LeftOut, NEWCOMER)]


@pytest.mark.parametrize(
    ("text", "name", "creature"),
    [
        ("I'm in! Name: Tor, a big dumb ogre.", "Tor", "a big dumb ogre"),
        ("Name: Tor, an ogre\nCreature: Troll", "Tor", "Troll"),
        ("Name: Tor - an ogre", "Tor", "an ogre"),
        ("Name: Tor (ogre)", "Tor", "ogre"),
        ("Name: Tor (rhymes with boar)\nCreature: ogre", "Tor", "ogre"),
        ("Name: Tor, ogre", "Tor", "ogre"),
        ("Name: Tor and I'm an ogre", "Tor", "an ogre"),
        ("Name: Tor. I'm an ogre.", "Tor", "an ogre"),
        ("Name: Dr. Finch, an owl", "Dr. Finch", "an owl"),
        ("Name: Capt. Jo March\nCreature: owl", "Capt. Jo March", "owl"),
        ("Name: Mr. Nice\nCreature: owl", "Mr. Nice", "owl"),
        ("Name: Korg, the Goblin\nCreature: goblin", "Korg, the Goblin", "goblin"),
        ("Name: Korg, Walks With Wolves\nCreature: orc", "Korg, Walks With Wolves", "orc"),
        ("Name: Tor\nCreature: ogre. Eats rocks.", "Tor", "ogre. Eats rocks"),
        ("hi all! name: wren, creature: human", "wren", "human"),
        ("Sounds fun, name: Wren / creature: crow person", "Wren", "crow person"),
        ("ok Name: Tor Creature: ogre lol", "Tor", "ogre"),
        ("**Name:** Tor **Creature:** ogre", "Tor", "ogre"),
        ("Name: Hob. Creature: dwarf. Hope I'm not too late!", "Hob", "dwarf"),
        ("Name: Hob\nCreature: dwarf\nThanks for running this!", "Hob", "dwarf"),
    ],
)
def test_the_name_and_the_creature_end_where_they_should(text, name, creature):
    assert sheets(text) == [{"name": name, "creature": creature}]
    assert left_out(text) == said(text, Action, NEWCOMER) == []


@pytest.mark.parametrize(
    "text",
    [
        "Name: Tor, Creature: ogre. I head to the vault.",
        "Name: Tor, Creature: ogre, I go to the vault",
        "Name: Tor Creature: ogre. Goes to the vault",
        "Name: Tor\nCreature: ogre, goes to the vault",
        "Name: Tor, ogre. I go to the vault.",
        "Name: Tor. I go to the vault.\nCreature: ogre",
        "Name: Tor | Creature: ogre | go to the vault",
        "count me in - Name: Tor; Creature: ogre; Action: go to the vault",
        "Joining! Name: Tor, Creature: ogre. *walks to the vault*",
        "I go to the vault. Name: Tor, Creature: ogre",
    ],
)
def test_an_action_may_share_a_line_with_the_sheet(text):
    assert sheets(text) == [{"name": "Tor", "creature": "ogre"}]
    assert [(each.verb, each.object) for each in said(text, Action, NEWCOMER)] == [
        ("move", "Vault")
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name: Hob\nCreature: dwarf\nHob has a pet ferret.", "Hob has a pet ferret."),
        ("Can I be a ghost?\nName: Sal\nCreature: ghost", "Can I be a ghost?"),
        ("Name: Tor, an ogre. He is in debt.", "He is in debt."),
    ],
)
def test_other_words_beside_a_sheet_are_left_out_openly(text, words):
    assert left_out(text) == [words]


@pytest.mark.parametrize(
    "text", ["Great name: Tor", "I summon a wolf, name: Fang", "Name: is Tor ok, a good one?"]
)
def test_talk_of_a_name_is_no_sheet(text):
    assert sheets(text) == []
