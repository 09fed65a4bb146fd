import pytest

from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from tests.desk.tab import Tab, desk_at
from tests.helpers import Table

STATUS = """Turn 4
The gate groans open.

Ysolde: 40/60 HP
Inventory: Rope, Bread x2

Marl: 55/80 HP
Inventory: Lantern"""


@pytest.fixture
def table():
    """A game run by hand, in which only Ysolde has a sheet."""
    table = Table(cast={"ann": "Ysolde"}, world="Welcome to the cellars.")
    table.say("ann", "I force the gate.")
    table.say("Marl", "I climb the wall.")
    table.say("Nettle", "I search the ditch.")
    table.say("dan", "((Can I watch?))")
    table.say("gm", STATUS)
    return table


@pytest.fixture
def tab(table):
    return Tab(desk_at(table)).open(table.board.source)


def shown(tab, author):
    """The fields of one player's row."""
    (row,) = tab.page.xpath("//div[@role='group'][@aria-label=$author]", author=author)
    values = {
        field.name.rpartition("-")[0]: field.value or "" for field in row.xpath(".//input[@id]")
    }
    ticked = row.xpath(".//input[@type='checkbox']")[0].checked
    return ticked, values["name"], values["hp"], values["max-hp"], values["items"]


def books(table, name):
    who = table.state.characters[name]
    return Vitals.of(who).hp, Vitals.of(who).max_hp, sorted(who.items)


def test_everyone_who_has_acted_is_listed_with_the_guess(tab):
    assert shown(tab, "ann") == (True, "Ysolde", "40", "60", "Rope, Bread, x2")
    assert shown(tab, "Marl") == (True, "Marl", "55", "80", "Lantern")
    assert shown(tab, "Nettle") == (False, "Nettle", "", "", "")
    assert "Nettle you never answered an action of theirs" in tab.says()
    assert shown(tab, "dan") == (False, "", "", "", "")


def test_the_guess_is_corrected_and_nothing_is_given_twice(table, tab):
    tab.press(
        "Take over the game", **{"hp-0": "35", "name-1": "Marl, the Bold", "items-1": "Torch"}
    )
    assert tab.heading == "Round 5 is open"
    tab.follow("Correct the players")
    assert shown(tab, "ann") == (True, "Ysolde", "35", "60", "")
    assert "beside Rope and Bread ×2" in tab.says()
    tab.press("Take over the game").press("Roll round 5")
    assert books(table, "Ysolde") == (35, 60, ["Bread", "Bread", "Rope"])
    assert books(table, "Marl, the Bold") == (55, 80, ["Torch"])


def test_a_newcomer_with_no_sheet_is_listed_and_their_action_counts(table):
    table.say("Orla", "I pick the lock.")
    tab = Tab(desk_at(table)).open(table.board.source)
    assert shown(tab, "Orla") == (True, "Orla", "", "", "")
    tab.press("Take over the game").press("Roll round 5")
    assert table.acts("Orla") == ["do taken"]


def test_a_later_desk_still_has_the_guess(table, tab):
    later = Tab(desk_at(table)).follow("The Cellars").follow("Correct the players")
    assert shown(later, "ann") == shown(tab, "ann")
    later.press("Take over the game").press("Roll round 5")
    assert books(table, "Ysolde") == (40, 60, ["Bread", "Bread", "Rope"])


def test_a_wrong_number_is_refused_and_changes_nothing(table, tab):
    before = table.state
    assert tab.press("Take over the game", **{"max-hp-0": "lots"}).refused
    assert table.state == before
