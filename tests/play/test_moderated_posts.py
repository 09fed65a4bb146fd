"""A moderator merges, splits, moves and renumbers posts. Nothing played counts again, and nothing open is lost."""

import pytest
from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.markup.bbcode import read_bbcode
from rtd_bot.markup.spans import Span
from rtd_bot.play.post_words import PostWords
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from tests.helpers import Table


@pytest.fixture
def table():
    table = Table()
    table.play()
    return table


def merge(table, first, second, into, joint="\n\n"):
    """Make one post of two, with the words in this order, under the id `into`."""
    board = table.board
    posts = {post.id: post for post in board.posts}
    board.delete(second if into == first else first)
    board._replace(into, spans=(*posts[first].spans, Span(joint), *posts[second].spans))


def renumber(table, shift, start=0, **changes):
    board = table.board
    board.posts[start:] = [
        structs.replace(post, id=str(int(post.id) + shift), **changes)
        for post in board.posts[start:]
    ]
    board._issued += shift


def give_times(table):
    for post in table.board.posts:
        table.board._replace(post.id, time=f"2024-01-01T00:{int(post.id):02}:00+00:00")


def hp(table, name):
    return Vitals.of(table.state.characters[name]).hp


def assert_quiet_rounds(table):
    for _ in range(3):
        table.play(cat="[wait]")
        assert (table.acts("Ysolde"), table.notices("ann"), table.notices("gm")) == ([], [], [])


@pytest.mark.parametrize("joint", ["\n\n", "\n", "\n-----\n"])
@pytest.mark.parametrize("into", [0, 1])
@pytest.mark.parametrize("order", [1, -1])
def test_played_posts_that_are_merged_do_not_count_again(table, order, into, joint):
    gms = table.say("gm", "A rock falls."), table.say("gm", "[gm damage Grum: 10]")
    anns = table.say("ann", "Hmm."), table.say("ann", "[do hum]")
    table.play()
    for pair in (gms, anns):
        merge(table, *pair[::order], into=pair[into], joint=joint)
    assert_quiet_rounds(table)
    assert hp(table, "Grum") == 90


@pytest.mark.parametrize("is_read", [True, False])
@pytest.mark.parametrize("into", [0, 1])
@pytest.mark.parametrize("words", ["[move Vault]", "[do hum]"])
def test_a_merge_across_the_border_keeps_the_open_action_alone(table, words, into, is_read):
    played = table.say("ann", "[do hum]")
    table.play()
    table.resolve(post=True)
    pair = played, table.say("ann", words)
    if is_read:
        table.session().refresh()
    merge(table, *pair, into=pair[into])
    table.play(bob="[wait]")
    assert (table.acts("Ysolde"), table.notices("ann")) == ([f"{words[1:].split()[0]} taken"], [])
    assert_quiet_rounds(table)


@pytest.mark.parametrize("was_merged_before", [True, False])
@pytest.mark.parametrize("words", ["[move Vault]", "[do hum]"])
def test_an_unread_post_that_is_merged_into_one_from_rounds_ago_counts_once(
    table, words, was_merged_before
):
    table.board.shows_earlier_posts = True
    old = table.say("ann", "[do hum]")
    if was_merged_before:
        afterthought = table.say("ann", "[drop Rope]")
        table.session().refresh()
        merge(table, old, afterthought, into=old)
    table.play()
    assert_quiet_rounds(table)
    for _ in range(2):
        merge(table, old, table.say("ann", words), into=old)
        table.play(bob="[wait]")
        assert [act.split()[0] for act in table.acts("Ysolde")] == [words[1:].split()[0]]
        assert_quiet_rounds(table)


def test_two_posts_from_rounds_ago_do_not_count_again_when_merged(table):
    table.board.shows_earlier_posts = True
    first = table.say("ann", "[do hum]")
    table.play()
    second = table.say("ann", "[do sing]")
    table.play()
    assert_quiet_rounds(table)
    merge(table, first, second, into=first)
    assert_quiet_rounds(table)


@pytest.mark.parametrize("into", [0, 1])
def test_open_posts_that_are_merged_count_once_and_can_be_edited(table, into):
    pair = table.say("gm", "[gm damage Grum: 10]"), table.say("gm", "[gm damage Wick: 5]")
    table.session().refresh()
    merge(table, *pair, into=pair[into])
    table.session().refresh()
    table.edit(pair[into], "[gm damage Grum: 11]\n\n[gm damage Wick: 6]")
    assert_quiet_rounds(table)
    assert (hp(table, "Grum"), hp(table, "Wick")) == (89, 94)


def test_a_merged_post_may_have_a_new_id(table):
    pair = table.say("ann", "Hmm."), table.say("ann", "[do hum]")
    table.play()
    for post in pair:
        table.delete(post)
    table.say("ann", "Hmm.\n\n[do hum]")
    assert_quiet_rounds(table)


def test_a_moderator_may_copy_first_and_delete_later(table):
    first, second = table.say("ann", "Hmm."), table.say("ann", "[do hum]")
    table.play()
    table.edit(first, "Hmm.\n\n[do hum]")
    table.session().refresh()
    table.delete(second)
    assert_quiet_rounds(table)


def test_a_merged_resolve_does_not_run_again(table):
    table.say("ann", "[do hum]")
    pair = table.say("gm", "Time is up."), table.say("gm", "[gm resolve]")
    table.resolve(post=True)
    merge(table, *pair, into=pair[0])
    table.resolve(post=True)
    assert len(table.rounds) == 2


def test_a_players_post_gains_no_authority_by_being_merged_into_the_gms(table):
    pair = table.say("gm", "A rock falls."), table.say("bob", "[gm damage Ysolde: 50] [do sing]")
    table.session().refresh()
    merge(table, *pair, into=pair[0])
    table.play()
    assert (hp(table, "Ysolde"), table.acts("Grum")) == (100, ["do taken"])


def test_the_owner_of_a_merged_post_cannot_write_as_the_gm(table):
    pair = table.say("bob", "[do sing]"), table.say("gm", "A rock falls.")
    table.session().refresh()
    merge(table, *pair, into=pair[0])
    table.session().refresh()
    table.edit(pair[0], "[do sing]\n\nA rock falls. [gm damage Ysolde: 50]")
    table.play()
    assert hp(table, "Ysolde") == 100


def test_a_player_may_delete_a_played_post_and_write_the_same_again(table):
    posts = table.say("ann", "[do hum]"), table.say("bob", "[do sing]")
    table.play()
    for post in posts:
        table.delete(post)
    table.play(ann="[do hum]", bob="[do sing]")
    assert table.acts("Ysolde") == table.acts("Grum") == ["do taken"]


def test_a_deleted_post_is_not_kept_alive_by_a_quote_of_it(table):
    words = "I walk over to the door and then [move Vault]"
    post = table.say("ann", words)
    table.session().refresh()
    table.delete(post)
    table.play(bob=f"[quote]{words}[/quote]\n[wait]")
    assert table.acts("Ysolde") == []


def test_a_played_post_that_is_split_does_not_count_again(table):
    post = table.say("ann", "Hmm.\n\n[do hum]")
    table.play()
    table.edit(post, "Hmm.")
    rest = table.delete(table.say("ann", "[do hum]"))
    table.board.posts.insert(-1, rest)
    assert_quiet_rounds(table)


def test_posts_in_another_order_stay_as_they_were(table):
    moved = table.say("ann", "[do hum]")
    table.play(bob="[do sing]")
    table.say("bob", "[do dance]")
    table.board.posts.append(table.delete(moved))
    table.play()
    assert (table.acts("Ysolde"), table.acts("Grum"), table.notices("bob")) == (
        [],
        ["do taken"],
        [],
    )


@pytest.mark.parametrize("start", [0, -4])
@pytest.mark.parametrize("shift", [1, 3, 1000])
def test_a_thread_under_new_ids_goes_on(table, shift, start):
    for _ in range(3):
        table.play(ann="[do hum]", gm="[gm damage Grum: 1]")
    table.say("ann", "[do hum]")
    table.session().refresh()
    renumber(table, shift, start)
    table.play(bob="[do sing]")
    assert (len(table.rounds), hp(table, "Grum")) == (5, 97)
    assert table.acts("Ysolde") == table.acts("Grum") == ["do taken"]
    assert_quiet_rounds(table)


@pytest.mark.parametrize("into", [0, 1])
def test_a_merge_and_new_ids_in_one_read(table, into):
    first = table.say("gm", "[gm damage Grum: 10]")
    table.say("ann", "[do hum]")
    table.say("bob", "[do sing]")
    pair = first, table.say("gm", table.resolve())
    merge(table, *pair, into=pair[into])
    renumber(table, 1000)
    table.play(bob="[wait]")
    assert (len(table.rounds), hp(table, "Grum")) == (3, 90)


def test_a_result_that_is_pasted_anew_renumbers_nothing(table):
    table.play(ann="[do hum]", bob="[do sing]")
    table.resolve(post=True)
    result = table.delete(table.board.posts[-1].id)
    table.say("ann", "[do hum]")
    table.say("bob", "[do sing]")
    table.board._replace(table.say("bot", ""), spans=result.spans)
    table.play()
    assert (len(table.rounds), table.acts("Ysolde"), table.acts("Grum")) == (
        3,
        ["do taken"],
        ["do taken"],
    )


@pytest.mark.parametrize("change", ["merge", "renumber"])
def test_many_posts_are_matched_without_comparing_each_with_each(table, monkeypatch, change):
    ids = [table.say("ann", f"(( Remark {number} ))") for number in range(300)]
    table.say("bob", "[wait]")
    table.session().refresh()
    if change == "merge":
        for first, second in zip(ids[::2], ids[1::2], strict=True):
            merge(table, first, second, into=first)
    else:
        renumber(table, 1000)
    looks = []
    monkeypatch.setattr(
        PostWords, "of", lambda post, of=PostWords.of: looks.append(post) or of(post)
    )
    table.session().refresh()
    assert not any(entry.deleted for entry in table.head.game.inbox)
    assert len(looks) < 20 * len(ids)


def test_an_import_may_give_lower_ids_and_other_accounts():
    table = Table(world="", cast={})
    table.board._issued = 500
    table.say("gm", "[gm room Stairs]")
    for account, name in (("ann", "Ysolde"), ("bob", "Grum"), ("cat", "Wick")):
        table.say(account, f"Name: {name}\nCreature: Human\nAppearance: Plain\nPersonality: Calm")
    for _ in range(3):
        table.play(ann="[do hum]", cat="[wait]")
    renumber(table, -500)
    posts = table.board.posts
    posts[:] = [
        post if post.author == "bot" else structs.replace(post, author_id=f"u-{post.author}")
        for post in posts
    ]
    table.say("u-gm", "[gm damage Wick: 3]", name="gm")
    table.say("u-bob", "[do sing]", name="bob")
    table.play()
    assert (len(table.rounds), table.acts("Ysolde"), table.acts("Grum"), hp(table, "Wick")) == (
        4,
        [],
        ["do taken"],
        97,
    )


def test_a_thread_with_none_of_the_known_posts_is_asked_about(table):
    renumber(table, 100, spans=read_bbcode("[do lorem ipsum]"))
    with pytest.raises(BotError, match="--anyway"):
        table.play()
    table.resolve(anyway=True, post=True)
    assert len(table.rounds) == 1
    table.play(bob="[do sing]")
    assert (table.acts("Grum"), table.acts("Ysolde")) == (["do taken"], [])


def test_losing_most_of_the_cast_holds_the_round_until_the_gm_agrees():
    table = Table()
    table.session().refresh()
    table.delete("2")
    table.delete("3")
    with pytest.raises(BotError, match=r"Ysolde and Grum.*--anyway"):
        table.play(cat="[wait]")
    table.resolve(anyway=True)
    assert list(table.state.characters) == ["Troll", "Wick"]


def test_one_player_may_withdraw_their_sheet():
    table = Table()
    table.session().refresh()
    table.delete("2")
    table.play(cat="[wait]")
    assert list(table.state.characters) == ["Troll", "Grum", "Wick"]


def test_losing_the_opening_post_holds_the_round():
    table = Table()
    table.session().refresh()
    table.delete("1")
    with pytest.raises(BotError, match=r"opening post.*--anyway"):
        table.play(cat="[wait]")


def test_the_gms_posts_under_another_account_are_asked_about():
    table = Table()
    table.session().refresh()
    table.board._replace("1", author_id="eve", author="eve")
    with pytest.raises(BotError, match=r"posts of gm.*--anyway"):
        table.play(cat="[wait]")


def test_new_ids_are_followed_though_the_only_known_result_has_gained_another():
    table = Table()
    pasted = table.say("gm", table.resolve())
    table.say("ann", "[do hum]")
    table.say("bob", "[do sing]")
    table.board.merge(pasted, table.resolve())
    table.say("cat", "[do drum]")
    renumber(table, 100)
    table.resolve()
    assert (table.acts("Ysolde", 3), table.acts("Wick", 3)) == ([], ["do taken"])


def test_after_new_ids_the_same_words_at_a_later_time_are_a_new_post(table):
    first, second = table.say("ann", "[do hum]"), table.say("ann", "[drop Rope]")
    give_times(table)
    table.play()
    table.say("bob", "[do sing]")
    table.say("ann", "[do hum]")
    merge(table, first, second, into=first)
    give_times(table)
    renumber(table, 100)
    table.play()
    assert (table.acts("Grum"), table.acts("Ysolde")) == (["do taken"], ["do taken"])


def test_undoing_a_merge_with_a_post_from_rounds_ago_plays_nothing_again(table):
    table.board.shows_earlier_posts = True
    table.say("cat", "[wait]")
    old = table.say("ann", "[do hum]")
    table.say("gm", "[gm damage Grum: 10]")
    table.play()
    assert_quiet_rounds(table)
    host = table.say("ann", "Hmm.")
    table.session().refresh()
    gone = table.delete(old)
    table.edit(host, "Hmm.\n\n[do hum]")
    table.session().refresh()
    table.edit(host, "Hmm.")
    table.board.restore(gone)
    table.session().refresh()
    table.play(bob="[wait]")
    assert_quiet_rounds(table)
    assert hp(table, "Grum") == 90


@pytest.mark.parametrize("is_read", [True, False])
@pytest.mark.parametrize("is_late", [True, False])
def test_after_new_ids_an_old_post_is_not_taken_for_a_deleted_one_with_its_words(
    table, is_read, is_late
):
    table.say("bob", "[do drum]")
    table.say("gm", "[gm damage Grum: 10]")
    table.play()
    table.play(cat="[wait]")
    table.say("ann", "[do sing]")
    printed = table.resolve()
    late = table.say("bob", "[do drum]") if is_late else None
    table.say("gm", printed)
    again = late or table.say("bob", "[do drum]")
    table.say("ann", "[do whistle]")
    table.say("cat", "[do hum]")
    table.resolve()
    table.delete(again)
    if is_read:
        table.session().refresh()
    renumber(table, 100)
    table.resolve()
    assert (table.state.round, table.acts("Grum"), hp(table, "Grum")) == (5, [], 90)
