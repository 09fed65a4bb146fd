"""The open round and the past ones, in Chromium."""

import pytest

from rtd_bot.desk.state import Desk
from rtd_bot.model.events import Ruling
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from tests.desk.browser import card, desk_on, desk_with, expect, press, preview, settle
from tests.helpers import SAMPLE, WORLD, Table


@pytest.fixture
def dungeon():
    """A game of Email Dungeon, in which Ysolde and an Ogre meet."""
    ogre = "[gm npc Ogre: strength 4, charisma 1, wisdom 2]"
    table = Table(cast={}, world=f"[gm rules: email dungeon] {ogre}")
    sheet = "Name: Ysolde\nStrength: 3\nCharisma: 2\nWisdom: 2\nGear: rope, hat, pot, awl, net\n"
    table.say("ann", sheet + "Faith: luck\nHope: rain\nLove: maps")
    return table


def test_any_words_of_a_post_are_counted_or_struck_with_one_click(visit, table):
    table.say("ann", "[attack Troll] The torch gutters. I hum an old march. ((Back soon))")
    page = visit(desk_on(table))
    ysolde = card(page, "Ysolde")
    counted = ysolde.locator(".post").last.locator("mark")
    expect(counted).to_have_text(["[attack Troll]"])
    expect(ysolde.locator("[data-count]")).to_have_count(2)
    ysolde.get_by_role("button", name="I hum an old march.").click()
    expect(counted).to_have_text(["[attack Troll]", "I hum an old march."])
    settle(page)
    press(page, "Strike", ysolde.locator("li", has_text="attacks Troll"))
    expect(counted).to_have_text(["I hum an old march."])

    press(page, "Remove", page.locator(".given li", has_text="strike"))
    press(page, "Roll round 1")
    expect(counted).to_have_count(2)
    assert sorted(table.acts("Ysolde")) == ["attack taken", "do taken"]


def test_both_hints_of_a_post_can_count(visit, table):
    table.say("ann", "[wait] [b]I attack the troll.[/b] Hm. [b]I climb the wall.[/b]")
    page = visit(desk_on(table))
    buttons = card(page, "Ysolde").get_by_role("button", name="Count it")
    for left in (2, 1):
        expect(buttons).to_have_count(left)
        press(page, "Count it")
    expect(card(page, "Ysolde")).not_to_contain_text("left out")
    press(page, "Roll round 1")
    assert sorted(table.acts("Ysolde")) == ["attack taken", "do taken", "wait taken"]


def test_an_order_in_the_gms_own_words_is_shown_and_told(visit, table):
    table.say("ann", '"What a gloomy place."')
    page = visit(desk_on(table))
    orders = {"Ysolde": "taunt the warden", "Grum": "juggle", "Troll": "pick its teeth"}
    for name, effort in orders.items():
        card(page, name).get_by_text("Something else").click()
        page.get_by_label(f"What {name} does").fill(f"do {effort}")
        press(page, "Apply", card(page, name))
        expect(card(page, name).locator(".read.taken")).to_contain_text(effort)
    press(page, "Roll round 1")
    for effort in orders.values():
        expect(preview(page)).to_contain_text(effort)


def test_the_first_judgement_is_shown_and_the_opponents_dice_follow_the_stat(visit, dungeon):
    dungeon.say("ann", "I talk the ogre into a nap.")
    page = visit(desk_on(dungeon))
    ysolde = card(page, "Ysolde")
    expect(ysolde).to_contain_text("[gm judge Ysolde: charisma vs Ogre, +0]")
    press(page, "Risky")
    press(page, "Strength 3")
    expect(page.locator("#messages")).to_contain_text("[gm judge Ysolde: strength]")
    expect(ysolde.locator(".outlook")).to_contain_text("against the Strength of Ogre, 4 dice")
    press(page, "6", ysolde)
    press(page, "Ogre", ysolde)
    expect(ysolde).to_contain_text("[gm judge Ysolde: strength vs Ogre, +0, risky]")


@pytest.mark.parametrize("layout", ["story", "log"])
def test_a_loss_and_an_injury_are_settled_and_told(visit, dungeon, layout):
    dungeon.say("ann", "[strength: lift the gate]")
    dungeon.gm(f"setting layout: {layout}\njudge Ysolde: risky\nroll Ysolde: 1 1 1, injury 3 3")
    page = visit(desk_on(dungeon))
    press(page, "Roll round 1")
    press(page, "Thwarted")
    page.get_by_label("The injury of Ysolde").fill("Bad knee")
    page.get_by_label("A stat, or a word of an action").fill("climb")
    press(page, "Word it")
    expect(page.locator("#messages")).to_contain_text("Ysolde: Bad knee, hinders climb]")
    assert not any(isinstance(event, Ruling) for event in dungeon.rounds[0].events)
    expect(card(page, "Ysolde")).not_to_contain_text("For you")
    press(page, "Post it")
    (posted,) = dungeon.posted()
    assert "is thwarted" in posted
    assert "now bears Bad knee" in posted


def test_a_ruling_gives_an_injury_from_plain_fields(visit, dungeon):
    dungeon.say("ann", "[wait]")
    page = visit(desk_on(dungeon))
    press(page, "Roll round 1")
    card(page, "Ysolde").get_by_text("Make a ruling").click()
    page.get_by_label("Command for Ysolde").select_option(label="is injured")
    page.get_by_label("What follows for Ysolde").fill("Cut string")
    page.get_by_label("What the injury does").select_option("prevents")
    page.get_by_label("A stat or an action").fill("shoot")
    press(page, "Apply", card(page, "Ysolde"))
    expect(page.locator("#messages")).to_contain_text("Ysolde: Cut string, prevents shoot]")
    expect(preview(page)).to_contain_text("Cut string")


def test_an_empty_round_is_rolled_after_asking(visit, table):
    table.say("ann", "[wait]")
    page, asked = visit(desk_on(table)), []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    for button in ("Roll round 1", "Publish, and paste it myself", "Roll round 2"):
        press(page, button)
    expect(page.locator("h1")).to_contain_text("Round 2 is rolled")
    assert asked == ["No action counts, and the last result has not been seen. Roll all the same?"]


def test_a_past_round_is_corrected_for_anyone_and_a_ruling_removed(visit, table):
    table.play(ann="[wait]")
    page = visit(desk_on(table))

    def hurt_grum():
        page.get_by_role("link", name="Past rounds").click()
        card(page, "Grum").get_by_text("Make a ruling").click()
        page.get_by_label("What follows for Grum").fill("7")
        press(page, "Apply", card(page, "Grum"))
        assert Vitals.of(table.state.characters["Grum"]).hp == 93

    hurt_grum()
    press(page, "Let the bot post it")
    page.get_by_role("link", name="Past rounds").click()
    press(page, "Remove")
    assert Vitals.of(table.state.characters["Grum"]).hp == 100
    press(page, "Let the bot post it")
    assert table.titles() == ["Round 1", "Round 1: correction", "Round 1: correction"]

    hurt_grum()
    page.get_by_role("link", name="Past rounds").click()
    press(page, "Undo this round")
    correction = page.locator(".latest", has_text="Round 1: correction")
    press(page, "Dismiss", correction)
    expect(correction).to_have_count(0)
    assert [item.kind for item in table.head.outbox] == ["undo"]


def test_a_confirmation_shows_only_in_its_own_game(visit, tmp_path):
    (copy := tmp_path / "other.txt").write_bytes(SAMPLE.read_bytes())
    desk = desk_with(SAMPLE, Desk())
    page = visit(desk)
    other = page.context.new_page()
    address = page.url.replace(desk.first_game.id, desk.open(str(copy)).id)

    def load_the_other_game_first(route):
        answer = route.fetch(max_redirects=0)
        other.goto(address)
        route.fulfill(response=answer)

    page.route("**/command?*", load_the_other_game_first)
    press(page, "guard", card(page, "Pip"))
    expect(page.locator("#messages")).to_contain_text("[gm act Pip: guard]")
    expect(other.locator("#messages")).to_have_text("")


def test_the_campaigns_parts_show_only_in_a_game_that_has_them(visit, table):
    table.say("ann", "[wait]")
    page = visit(desk_on(table))
    expect(page.locator(".resource, .waitlist, .extras")).to_have_count(0)

    campaign = Table(name="2", world=f"{WORLD} [gm setting player_cap: 3]")
    campaign.gm(
        "counter Gold: money, start 10\nitem Wand: strikes, charges 3\ngive Wick: Wand\n"
        "skill Roar: strikes, cooldown 2\nteach Troll: Roar\nact Troll: use Roar on Grum\n"
        "npc Gary: follows Grum"
    )
    campaign.play(ann="[wait]")
    campaign.say("eve", "Name: Maren\nCreature: Elf")
    page = visit(desk_on(campaign))
    expect(card(page, "Troll").locator(".resource")).to_contain_text("Roar ready in round 4")
    expect(card(page, "Gary").locator(".resource")).to_have_text("follows Grum")
    expect(card(page, "Wick").locator(".resource")).to_contain_text(["Gold 10", "3/3 charges"])
    press(page, "Let in", page.get_by_role("region", name="Waitlist"))
    expect(card(page, "Maren")).to_be_visible()
