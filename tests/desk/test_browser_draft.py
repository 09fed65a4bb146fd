"""Ruling on a draft and narrating it, in Chromium."""

import pytest

from rtd_bot.report.passages import narration_of
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.venues.base import NotSent
from tests.desk.browser import card, clipboard, desk_on, expect, press, preview, settle


@pytest.fixture
def rolled(visit, table):
    """Gives the page of a draft, rolled from these posts and commands."""

    def rolled(commands="", **posts):
        for account, text in (posts or {"ann": "[attack Troll]"}).items():
            table.say(account, text)
        if commands:
            table.gm(commands)
        page = visit(desk_on(table))
        press(page, "Roll round 1")
        return page

    return rolled


def narrate(page, name, words):
    page.get_by_label(f"Narration for {name}").fill(words)
    expect(card(page, name).locator(".saved")).to_have_text("Saved")


def test_one_of_two_dodges_changes_alone_and_a_double_click_rerolls_once(rolled, table):
    page = rolled("roll Ysolde, Grum: 4", ann="[attack Troll]", bob="[attack Troll]")

    def dodges():
        return [die for die in table.rounds[0].dice if die.who == "Troll"]

    first, _ = dodges()
    dodge = card(page, "Grum").locator(".roll", has_text="dodge")
    dodge.get_by_text("Change").click()
    press(page, "6", dodge)
    assert [dodges()[0], dodges()[1].value, dodges()[1].source] == [first, 6, "override"]

    # The desk answers between the two clicks, as it does on a fast computer.
    seeds = table.head.game.seeds
    dodge.get_by_role("button", name="Reroll").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    assert table.head.game.seeds == seeds + 1
    assert [dodges()[0], dodges()[1].source] == [first, "reroll"]


def test_the_box_holds_what_was_typed(rolled):
    words = (
        "[img]https://example.org/a.png[/img] [the map](https://example.org/map) *sigh*\n\n"
        "[left]Go [left] <b> & **on**"
    )
    page = rolled()
    narrate(page, "Ysolde", words)
    page.reload()
    expect(page.get_by_label("Narration for Ysolde")).to_have_value(words)
    expect(preview(page).locator(".picture")).to_contain_text("example.org/a.png")
    expect(preview(page).locator(".link", has_text="the map")).to_be_visible()


def test_a_second_tab_overwrites_no_narration(rolled, table):
    page = rolled()
    other = page.context.new_page()
    other.goto(page.url)
    narrate(page, "Ysolde", "First.")
    other.get_by_label("Narration for Ysolde").fill("Second.")
    press(other, "Post it")
    expect(card(other, "Ysolde").get_by_role("alert")).to_contain_text("First.")
    assert (narration_of(table.rounds[0]), table.posted()) == ({"Ysolde": "First."}, [])

    other.reload()
    press(other, "Keep both")
    expect(card(other, "Ysolde").locator(".saved")).to_have_text("Saved")
    assert narration_of(table.rounds[0]) == {"Ysolde": "First.\n\nSecond."}


def test_brackets_show_what_they_book_and_an_offer_takes_one_click(rolled, table):
    page = rolled("roll Ysolde: 5", ann="I take the crown.")
    books = card(page, "Ysolde").locator(".books")
    narrate(page, "Ysolde", "It is heavy. (-3 hp)")
    expect(books.locator(".booked")).to_contain_text("hp -3")
    press(page, "(+Crown)")
    expect(page.get_by_label("Narration for Ysolde")).to_have_value("It is heavy. (-3 hp) (+Crown)")
    expect(books.locator(".booked")).to_have_count(2)
    ysolde = table.state.characters["Ysolde"]
    assert (Vitals.of(ysolde).hp, ysolde.items) == (97, ("Crown",))

    pulse = page.request.get(page.url.replace("/?", "/pulse?")).json()["pulse"]
    expect(page.locator("#moved")).to_have_attribute("data-pulse", pulse)
    press(page, "Post it")
    assert table.titles() == ["Round 1"]
    expect(page.locator("#messages .note")).to_have_count(0)


def test_a_wrong_bracket_is_pointed_out_before_the_post_goes(rolled, table):
    page = rolled()
    page.evaluate("window.confirm = (question) => { window.asked = question; return false }; 0")
    page.get_by_label("Narration for Ysolde").fill("Ouch. (Nobody: -3 hp)")
    press(page, "Post it")
    assert "books nothing" in page.evaluate("asked")
    expect(card(page, "Ysolde").locator(".wrong")).to_contain_text("Nobody")
    assert table.posted() == []

    page.get_by_label("Narration for Ysolde").fill("Ouch. (-3 hp)")
    press(page, "Post it")
    assert table.titles() == ["Round 1"]


def test_a_post_or_an_edit_after_the_roll_is_shown_and_the_gm_chooses(rolled, table):
    page = rolled()
    late = page.get_by_role("region", name="Since the roll")
    table.edit(table.board.posts[-1].id, "[guard]")
    press(page, "Check for new posts")
    expect(page.locator("#messages")).to_contain_text("1 new or changed post")
    expect(late).to_contain_text("ann (Ysolde) edited [guard]")

    table.say("bob", "I climb the wall.")
    press(page, "Post it")
    expect(late).to_contain_text("bob (Grum) posted I climb the wall.")
    assert table.posted() == []
    press(page, "Take late posts in")
    assert (table.acts("Ysolde"), table.acts("Grum")) == (["guard taken"], ["do taken"])
    expect(late).to_have_count(0)

    table.say("cat", "[attack Troll]")
    press(page, "Post it")
    press(page, "Post it")
    assert table.titles() == ["Round 1"]
    expect(card(page, "Wick")).to_contain_text("attacks Troll")


def test_notes_are_settled_and_an_extra_gets_its_sheet(rolled, table):
    page = rolled("roll Ysolde: 6\nroll Giant Crab: dodge 2", ann="I kick the giant crab.")
    notes = page.locator(".preview-card .pill")
    expect(notes).to_have_text("2 notes for you")
    press(page, "Give it a sheet", card(page, "Ysolde"))
    crab = table.state.characters["Giant Crab"]
    assert (crab.state, crab.hostile, crab.secret) == ("standing", True, False)
    assert Vitals.of(crab).hp < Vitals.of(crab).max_hp
    expect(page.get_by_role("region", name="Extras")).to_have_count(0)

    press(page, "Tick it off")
    page.reload()
    expect(notes).to_have_count(0)
    press(page, "Reopen")
    expect(notes).to_have_text("1 note for you")


def test_the_preview_switches_layouts(rolled, table):
    page = rolled()
    narrate(page, "Ysolde", "Whack.")
    dice, texts = table.dice(), {preview(page).inner_text().rpartition("seed")[0]}
    for layout in ("Brief", "Log"):
        press(page, layout)
        expect(page.get_by_role("button", name=layout, pressed=True)).to_be_visible()
        expect(preview(page)).to_contain_text("Whack.")
        texts.add(preview(page).inner_text().rpartition("seed")[0])
    assert (len(texts), table.dice(), table.state.layout) == (3, dice, "log")


def test_a_long_result_is_posted_in_parts_each_once(rolled, table):
    table.board.longest = 900
    page = rolled()
    lines = [f"Drip number {number} falls from the roof." for number in range(40)]
    page.get_by_label("Narration for Opening").fill("\n\n".join(lines))
    expect(page.get_by_role("button", name="Copy part 2 of")).to_be_visible()
    table.board.before_storing += [None, NotSent("The board is busy.")]
    press(page, "Post it")
    assert len(table.posted()) == 1
    table.sleep(60)
    press(page, "Try again")
    assert len(table.posted()) > 2
    assert [" ".join(table.posted()).count(line) for line in lines] == [1] * len(lines)
    assert table.head.outbox == []


def test_beside_a_watch_the_desk_drafts_and_the_watch_posts(visit, table):
    table.say("ann", "[attack Troll]")
    table.watch()
    page = visit(desk_on(table))
    press(page, "Roll round 1")
    narrate(page, "Ysolde", "Whack. (+Tooth)")
    table.watch(3600)
    assert "Round 1" not in table.titles()
    press(page, "Post it")
    expect(page.locator("#messages")).to_contain_text("Do not paste it")
    table.watch(1)
    (result,) = [post for post in table.posted() if post.startswith("Round 1\n")]
    assert "Whack." in result

    table.say("ann", "[wait]")
    table.say("gm", "[gm resolve]")
    table.watch(60)
    press(page, "Roll round 2")
    expect(page.locator("h1")).to_have_text("Round 3 is open")
    assert table.titles().count("Round 2") == 1


def begin_a_ruling(page, name, words):
    card(page, name).get_by_text("Make a ruling").click()
    page.get_by_label(f"What follows for {name}").fill(words)


def test_a_ruling_that_is_not_applied_outlives_buttons_links_and_a_stale_page(rolled, table):
    page = rolled()
    begin_a_ruling(page, "Ysolde", "Rope")
    page.get_by_label("Command for Ysolde").select_option(label="gets")
    page.get_by_label("GM command").fill("after heal Gr")
    press(page, "Brief")
    press(page, "Strike")  # The form no longer offers the Troll, and so is another.
    page.get_by_role("link", name="Characters").click()
    expect(page.get_by_label("GM command")).to_have_value("after heal Gr")
    page.get_by_role("link", name="Round", exact=True).click()
    page.reload()
    expect(card(page, "Ysolde").locator(".composer .tag").first).to_contain_text(
        "give Ysolde: Rope"
    )

    table.gm("before count Ysolde\nreroll Ysolde")
    press(page, "Apply", card(page, "Ysolde"))
    expect(page.locator("#messages")).to_contain_text("nothing was done")
    press(page, "Apply", card(page, "Ysolde"))
    assert table.state.characters["Ysolde"].items == ("Rope",)
    expect(page.get_by_label("What follows for Ysolde")).to_have_value("")


@pytest.mark.parametrize("button", ["Post it", "Copy as BBCode"])
def test_a_draft_goes_out_over_an_unapplied_ruling_only_after_asking(rolled, table, button):
    page = rolled()
    page.evaluate("window.confirm = (question) => { window.asked = question; return false }; 0")
    begin_a_ruling(page, "Grum", "7")
    page.get_by_role("button", name=button).click()
    page.wait_for_function("() => window.asked")
    assert "“7” (What follows for Grum), and not applied it" in page.evaluate("asked")
    expect(page.locator("#messages")).to_have_text("")
    assert table.posted() == []


def test_words_whose_form_is_gone_are_shown(visit, table):
    table.say("ann", "[wait]")
    page = visit(desk_on(table))
    card(page, "Grum").get_by_text("Something else").click()
    page.get_by_label("What Grum does").fill("juggle")
    press(page, "Roll round 1")
    expect(page.locator("#messages")).to_contain_text("not applied: “juggle” (What Grum does)")

    begin_a_ruling(page, "Grum", "7")
    table.gm("publish")
    page.reload()
    expect(page.locator("#messages")).to_contain_text("not applied: “7” (What follows for Grum)")


def test_copy_looks_for_late_posts_first(rolled, table):
    page = rolled()
    page.evaluate("navigator.clipboard.writeText('Nothing yet')")
    table.say("bob", "I climb the wall.")
    page.get_by_role("button", name="Copy as BBCode").click()
    expect(page.get_by_role("region", name="Since the roll")).to_contain_text("I climb the wall.")
    assert page.evaluate("navigator.clipboard.readText()") == "Nothing yet"

    press(page, "Take late posts in")
    press(page, "Copy as BBCode")
    assert "I climb the wall." in clipboard(page)


def test_a_ruling_takes_plain_fields_and_shows_the_tag_that_they_make(rolled, table):
    page = rolled("counter Gold: money, start 10")
    grum = card(page, "Grum")
    grum.get_by_text("Make a ruling").click()
    effect = {"For how many rounds": "3", "Damage a round": "", "Added to all rolls": "-1"}
    for kind, what, parts, tag in (
        ("gets", "Pie", {"How many": "2"}, "give Grum: Pie x2"),
        ("is affected", "Dizzy", effect, "effect Grum: Dizzy, 3 rounds, all rolls -1"),
        ("has a number changed", "Gold", {"Add": "4"}, "adjust Grum: Gold +4"),
        ("has a number set", "attack", {"To": "12"}, "set Grum: attack 12"),
    ):
        grum.get_by_label("Command for Grum").select_option(label=kind)
        grum.get_by_label("What follows for Grum").fill(what)
        expect(grum.locator(".part:visible")).to_have_count(len(parts))
        for label, value in parts.items():
            grum.get_by_label(label, exact=True).fill(value)
        expect(grum.locator(".composer .tag").first).to_have_text(f"[gm after {tag}]")
        press(page, "Apply", grum)
        expect(page.locator("#messages")).to_contain_text(f"[gm after {tag}]")
    assert table.state.characters["Grum"].items == ("Pie", "Pie")
    expect(preview(page)).to_contain_text("Gold 14")
    assert page.locator("#known-things option").evaluate_all("all => all.map(o => o.value)") == [
        "Gold",
        "Pie",
    ]
