from typing import get_args

import pytest

from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.state import Desk
from rtd_bot.errors import BotError, WayOut
from rtd_bot.referee.jobs import draft
from rtd_bot.referee.private.controls import command_of
from rtd_bot.report.passages import narration_of
from rtd_bot.rules.economy.ways import is_locked
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.venues.base import NotSent
from tests.desk.tab import Tab, desk_at, words_of
from tests.helpers import ROOT, Table


def test_each_post_stands_beside_its_reading(table, tab):
    tab.command("setting unmarked: ask")
    table.say("bob", "I attack the troll.")
    table.say("cat", "[atack Troll]")
    tab.press("Check for new posts")
    assert "[attack Troll] Read as attacks Troll Standard" in tab.says("Ysolde")
    assert (
        "Waiting for Grum and Wick. Grum and Wick posted, but no action of theirs counts."
        in tab.says()
    )
    assert "Notice" in tab.says("Wick")
    tab.press("Count it", "Grum")
    assert tab.messages == "[gm count Grum: I attack the troll.]"
    assert "I attack the troll. Read as attacks Troll" in tab.says("Grum")
    assert "Waiting for Wick." in tab.says()


def test_the_choices_of_email_dungeon_show_what_was_chosen():
    table = Table(
        cast={}, world="[gm rules: email dungeon] [gm npc Ogre: strength 4, charisma 1, wisdom 2]"
    )
    sheet = "Name: Ysolde\nStrength: 3\nCharisma: 2\nWisdom: 2\nGear: rope, hat, pot, awl, net\n"
    table.say("ann", sheet + "Faith: luck\nHope: rain\nLove: maps")
    table.say("ann", "[strength: lift the gate] [use crowbar]")
    tab = Tab(desk_at(table)).open(table.board.source)

    def chosen():
        return tab.card("Ysolde").xpath(".//button[@aria-pressed='true']/@value")

    assert "Faith: luck" in tab.says("Ysolde")
    assert chosen() == ["strength", "+0", "vs 5", "safe"]
    tab.press("[gm judge Ysolde: vs 1 die]").press("Risky").press("[gm judge Ysolde: +3]")
    assert chosen() == ["strength", "+3", "vs 1 die", "risky"]
    assert (
        "+2"
        in tab.press("[gm gear Ysolde: +2]").says("Ysolde").partition("to have it at hand")[2][:40]
    )
    tab.command("roll Ysolde: 1 1 1, against 6").press("Roll round 1").press("Thwarted")
    assert "is thwarted" in tab.says("Ysolde")


def test_an_order_can_be_withdrawn(tab):
    assert "guards" in tab.press("guard", "Ysolde").says("Ysolde")
    assert "attacks Troll" in tab.press("Withdraw the order", "Ysolde").says("Ysolde")


def test_a_hint_that_is_counted_keeps_the_players_words(table, tab):
    tab.command("setting unmarked: ask")
    table.say("bob", "I climb the wall.")
    tab.press("Check for new posts").press("Count it", "Grum").press("Roll round 1")
    assert "climb the wall" in tab.says("Grum")


def test_narration_from_a_draft_file_shows_on_the_page(table, tab):
    path, _ = draft.write(table.session())
    path.write_text(
        path.read_text("utf-8").replace("=== Closing ===", "Whack.\n=== Closing ==="), "utf-8"
    )
    assert "Whack." in tab.press("Check for new posts").copies[0]


def test_the_box_keeps_what_was_typed_and_the_preview_runs_none_of_it(table, tab):
    words = '*sigh* [left] [spoiler=<script>][img]https://example.org/"onerror=x[/img][/spoiler] (Nobody: -3 hp)'
    preview = tab.press("Roll round 1").narrate("Ysolde", words).text
    assert "<summary>&lt;script&gt;</summary>" in preview and "<img" not in preview
    assert "books nothing" in preview
    assert narration_of(table.rounds[-1])["Ysolde"] == words


def test_a_draft_is_posted_only_when_the_gm_says(table, tab):
    tab.press("Roll round 1")
    for words in ("First try.", "", "A **mighty** blow."):
        assert tab.narrate("Ysolde", words).status_code == 200
    tab.press("Reroll", "Ysolde")
    assert table.posted() == []
    assert "A [b]mighty[/b] blow." in tab.copies[0].replace("\u2060", "")
    tab.press("Post it")
    (posted,) = table.posted()
    assert "A mighty blow." in posted
    assert "First try." not in posted
    assert "rerolled by the GM" in posted
    assert tab.messages == "[gm publish] Posted."


def test_each_roll_of_a_kind_is_changed_by_itself(table, tab):
    table.say("bob", "[attack Troll]")
    tab.command("roll Ysolde, Grum: 4\nroll Troll: dodge 2 3").press("Check for new posts").press(
        "Roll round 1"
    )
    tab.press("[gm override Troll: dodge against Grum 6]", "Grum")
    dodges = [(die.value, die.source) for die in table.rounds[0].dice if die.who == "Troll"]
    assert dodges == [(2, "roll"), (6, "override")]
    tab.press("[gm reroll Troll: dodge against Grum]", "Grum")
    assert [die.source for die in table.rounds[0].dice if die.who == "Troll"] == ["roll", "reroll"]


def test_a_ruling_goes_into_the_draft(table, tab):
    tab.command("roll Ysolde: 6").press("Roll round 1")
    assert "For you Overshoot" in tab.says("Ysolde")
    tab.press("Apply", "Ysolde", verb="after give", detail="Troll Tooth")
    assert tab.messages == "[gm after give Ysolde: Troll Tooth]"
    assert "Troll Tooth" in tab.copies[0]
    tab.follow("Characters").press("Apply", "Grum", detail="30")
    assert tab.card("Grum").find(".//progress").get("value") == "70"
    assert Vitals.of(table.state.characters["Grum"]).hp == 70


def test_late_posts_join_the_draft_and_no_die_or_word_changes(table, tab):
    tab.press("Roll round 1").narrate("Ysolde", "Whack.")
    dice = table.dice()
    table.say("bob", "[do sing]")
    tab.press("Check for new posts").press("Take late posts in")
    assert table.acts("Grum") == ["do taken"]
    assert table.dice().items() >= dice.items()
    assert "Whack." in tab.copies[0]


@pytest.mark.parametrize("buttons", [["Roll round 1"], ["Roll round 1", "Post it"]])
def test_a_stale_page_does_nothing_twice(table, tab, buttons):
    other = Tab(tab.desk).go(tab.address)
    for button in buttons[:-1]:
        tab.press(button)
        other.reload()
    tab.press(buttons[-1])
    before = table.dice(), table.posted()
    other.press(buttons[-1])
    assert "nothing was done" in other.messages
    assert (table.dice(), table.posted()) == before
    assert table.state.round == 1


def test_a_stale_page_takes_no_second_round_back(table, tab):
    table.resolve(post=True)
    table.play(ann="[wait]")
    other = Tab(tab.desk).go(tab.address).follow("Past rounds")
    tab.follow("Past rounds").press("Undo this round")
    other.press("Undo this round")
    assert table.state.round == 1


def test_an_action_that_the_gm_has_not_seen_is_not_rolled(table, tab):
    table.say("bob", "[attack Ysolde]")
    tab.press("Roll round 1")
    assert "nothing was rolled" in tab.messages
    assert "attacks Ysolde" in tab.says("Grum")
    assert tab.press("Roll round 1").heading.startswith("Round 1 is rolled")


def test_a_result_that_was_pasted_is_not_posted_or_narrated(table, tab):
    tab.press("Roll round 1")
    table.say("gm", tab.page.xpath("//@data-copy")[0])
    stale = Tab(tab.desk).go(tab.address)
    assert tab.press("Post it").heading == "Round 2 is open"
    assert table.posted() == []
    assert "not saved" in stale.narrate("Ysolde", "Too late.").text


def test_a_result_to_paste_stays_on_the_page_until_it_shows_up(table, tab):
    tab.press("Roll round 1").narrate("closing", "Night falls.")
    tab.press("Publish, and paste it myself")
    assert "Not seen in the thread yet" in tab.says()
    assert "Night falls." in tab.copies[0]
    table.say("gm", tab.page.xpath("//@data-copy")[0])
    assert "Not seen in the thread yet" not in tab.press("Check for new posts").says()
    assert table.posted() == []


def test_a_published_round_is_corrected_from_the_past_rounds(table, tab):
    table.say("gm", "[gm roll Ysolde: 2]")
    table.resolve(post=True)
    tab.follow("Past rounds").press("[gm override Ysolde: 5]", "Ysolde")
    assert tab.heading == "Round 2 is open"
    assert "Round 1: correction" in tab.copies[0]


def test_when_the_forum_is_down_the_page_says_so_and_keeps_the_narration(table, tab):
    tab.press("Roll round 1")
    table.board.down = "board.test answered 503."
    assert tab.narrate("Ysolde", "Still here.").status_code == 200
    assert "board.test answered 503." in tab.press("Post it").messages

    again = Tab(desk_at(table)).follow("The Cellars")
    assert "The thread could not be read. board.test answered 503." in again.says()
    assert "Still here." in again.says("Ysolde")
    table.board.down = ""
    assert "could not be read" not in again.press("Try again").says()
    again.press("Post it")
    assert "Still here." in table.posted()[0]


def test_nothing_is_rolled_while_the_forum_is_down(table, tab):
    table.board.down = "board.test answered 503."
    assert tab.press("Roll round 1").refused
    assert not tab.press("guard", "Grum").refused
    assert table.state.round == 0


def test_a_round_with_a_gap_is_rolled_only_anyway(table, tab):
    table.board.gap = "Page 2 could not be read."
    assert "Page 2" in tab.press("Roll round 1").messages
    assert table.state.round == 0
    assert "The round is held. Page 2" in tab.says()
    assert "--anyway" not in tab.says()
    tab.press("Roll round 1 anyway")
    assert table.state.round == 1


@pytest.mark.parametrize("fault", ["refused", "lost", "stored"])
def test_a_post_that_fails_is_posted_exactly_once(table, tab, fault):
    faults = table.board.after_storing if fault == "stored" else table.board.before_storing
    faults.append(
        NotSent("The thread is locked.") if fault == "refused" else BotError("It answered 504.")
    )
    tab.press("Roll round 1").press("Post it")
    assert "The post is kept." in tab.messages
    assert tab.copies == []
    table.sleep(60)
    tab.press("Try again")
    assert table.titles() == ["Round 1"]
    assert "Try again" not in tab.says()


def test_a_post_that_the_board_refuses_can_be_pasted_instead(table, tab):
    table.board.longest = 900
    table.board.before_storing.append(NotSent("The thread is locked."))
    tab.press("Roll round 1").narrate("opening", "Drip. " * 120)
    tab.press("Post it").press("I will paste it myself")
    assert "Drip." in tab.copies[0]
    assert table.head.outbox == []
    assert table.posted() == []


def test_the_gm_settles_a_post_that_the_bot_cannot_see(table, tab):
    table.board.before_storing.append(BotError("It answered 504."))
    table.board.blind = True
    tab.press("Roll round 1").press("Post it")
    table.sleep(60)
    tab.press("Try again")
    assert table.posted() == []
    tab.press("It is not: send it")
    assert table.titles() == ["Round 1"]


def test_beside_a_watch_the_draft_waits_and_the_watch_posts_it(table, tab):
    table.watch()
    tab.reload().press("Roll round 1").narrate("Ysolde", "Whack.")
    table.say("gm", "Writing it up now, bear with me.")
    table.watch(3600)
    assert "Round 1" not in table.titles()
    tab.reload().press("Post it")
    assert "Do not paste it" in tab.messages
    table.watch(1)
    assert table.titles().count("Round 1") == 1
    assert "Whack." in table.posted()[table.titles().index("Round 1")]


def test_a_round_that_the_watch_has_rolled_is_not_rolled_again(table, tab):
    table.say("gm", "[gm resolve]")
    table.watch()
    assert tab.press("Roll round 1").heading == "Round 2 is open"
    assert table.titles().count("Round 1") == 1


def test_a_long_result_is_copied_in_parts(table, tab):
    table.board.longest = 900
    tab.press("Roll round 1").narrate("opening", "Drip. " * 120)
    assert len(tab.reload().copies) > 1
    assert all(len(part) <= 900 for part in tab.copies)


@pytest.mark.parametrize("name", ['Sir "Bo", the: [x]]', "X] [gm kill Ysolde"])
def test_a_players_words_give_no_command(name):
    command = command_of("act", name, "do sing] [gm kill Ysolde]\nkill Grum")
    assert (command.verb, command.subjects) == ("act", (name,))
    assert command_of("after give", name, "Rope").inner.subjects == (name,)


def test_the_players_map_and_its_copy_hold_no_secret(tab):
    tab.command("room Hoard\nlink Stairs: Hoard").follow("Map")
    assert "Ysolde" in tab.says()
    assert "Hoard" not in tab.says() + tab.copies[0]
    assert "Hoard" in tab.follow("The whole map").says()
    assert tab.copies == []
    assert tab.client.get(tab.page.xpath("//a[@download]/@href")[0]).data.startswith(b"\x89PNG")


def test_past_rounds_are_turned_one_by_one(table, tab):
    for _ in range(3):
        table.play(ann="[wait]")

    def shown():
        (text,) = tab.copies
        return text.split("\n")[0]

    assert "Undo" in tab.follow("Past rounds").says()
    assert shown() == "[b]Round 3[/b]"
    assert "Undo" not in tab.follow("Earlier").says()
    assert "Earlier" not in tab.follow("Earlier").says()
    assert shown() == "[b]Round 1[/b]"
    tab.follow("Later")
    assert shown() == "[b]Round 2[/b]"


@pytest.mark.parametrize("sample", ["goblin-kitchen", "email-dungeon", "day-in-the-dark"])
def test_every_round_of_a_sample_can_be_shown_open_and_rolled(sample):
    tab = Tab(Desk()).open(ROOT / "fixtures" / f"{sample}.txt")
    for page in ("Characters", "Map", "Commands", "Past rounds"):
        assert tab.follow(page).heading == page
    while "Undo this round" in tab.says():
        number = tab.press("Undo this round").heading.split()[1]
        assert f"Round {number}" in tab.press(f"Roll round {number}").copies[0]
        tab.press("Undo the roll").follow("Past rounds")
    assert number == "1"


def test_an_extra_gets_its_sheet_in_the_room_where_it_is_attacked(table, tab):
    table.say("bob", "I go to the vault. I kick the giant crab.")
    tab.press("Check for new posts").press("Give it a sheet", "Grum").press("Roll round 1")
    assert table.state.characters["Giant Crab"].room == "Vault"
    assert table.acts("Grum") == ["move taken", "attack taken"]


def test_an_extra_falls_with_one_click(table, tab):
    table.say("bob", "I kick the giant crab.")
    tab.command("roll Grum: 4\nroll Giant Crab: dodge 2").press("Check for new posts")
    tab.press("Roll round 1").press("It falls")
    assert table.state.rooms["Stairs"].extras == ()
    assert "It falls" not in tab.says()


def test_a_draft_unlocks_and_shows_the_ways_of_a_characters_room(table, tab):
    tab.command("room Loft\nlink Stairs: Loft, hidden\nlink Stairs: Vault, locked")
    tab.press("Roll round 1").press("Show the way to Loft", "Grum").press("Unlock Vault", "Grum")
    stairs = table.state.rooms["Stairs"]
    assert ("Loft" in stairs.links, is_locked(stairs, "Vault")) == (True, False)
    assert "Unlock" not in tab.says("Grum")


def test_a_pasted_result_is_neither_news_nor_a_post_of_the_next_round(table, tab):
    tab.press("Roll round 1")
    table.say("gm", tab.page.xpath("//@data-copy")[0])
    table.say("gm", "Back on Monday.")
    other = Tab(tab.desk).go(tab.address)
    assert tab.press("Check for new posts").messages == "1 new or changed post."
    assert "Back on Monday." in tab.says()
    assert tab.says().count("seed:") == 1
    assert "Round 1 is published already" in other.press("Post it").messages


def test_a_draft_shows_what_a_newcomer_wrote_beside_their_sheet(table, tab):
    table.say("eve", 'Name: Maren\nCreature: Elf\n\n"Who has my pies?"')
    tab.press("Check for new posts").press("Roll round 1")
    assert "Who has my pies?" in tab.says("Maren")
    assert "Creature" not in tab.says("Grum")


def test_a_batch_of_commands_is_folded_away(tab):
    tab.command("room Loft\nroom Cellar").command("room Well")
    (fold,) = tab.page.xpath("//section[contains(@class, 'given')]//details[not(@open)]")
    assert words_of(fold) == "2 commands from forms and files room Loftroom Cellar"


@pytest.mark.parametrize(("published", "told"), [(False, 0), (True, 1)])
def test_players_hear_of_an_undone_round_only_if_they_saw_it(table, tab, published, told):
    tab.press("Roll round 1")
    if published:
        tab.press("Post it").follow("Past rounds").press("Undo this round")
    else:
        tab.press("Undo the roll")
    tab.press("Roll round 1")
    assert table.acts("Ysolde") == ["attack taken"]
    assert tab.copies[0].count("undone round, so it stands") == told


def test_an_action_that_came_late_is_still_told_so_after_an_undone_draft(table, tab):
    tab.press("Roll round 1")
    table.say("bob", "[do sing]")
    tab.press("Check for new posts").press("Post it")
    tab.press("Roll round 2").press("Undo the roll").press("Roll round 2")
    assert "came too late for the last round" in tab.copies[0]


def test_an_error_says_what_to_press_by_its_way_out_and_not_by_its_words():
    error = BotError("No --such thread.").advising("Run `rtd-bot login`.", "paste")
    assert str(error) == "No --such thread. Run `rtd-bot login`."
    assert (
        for_the_desk(error)
        == "No --such thread. Copy each result from the desk, and paste it yourself."
    )
    assert for_the_desk(BotError("Gone.").advising("See `rtd-bot games`.")) == "Gone."
    for way_out in get_args(WayOut):
        assert for_the_desk(BotError("Gone.").advising("See.", way_out)) != "Gone."
