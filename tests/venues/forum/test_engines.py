"""Every engine's sample page is the middle one of three, and holds the same three posts."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rtd_bot.errors import BotError
from rtd_bot.markup.spans import Style, own_words, text_of
from rtd_bot.venues.base import Window
from rtd_bot.venues.forum.address import key, locate
from rtd_bot.venues.forum.engines import BY_LABEL, ENGINES
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.scrape.dom import parse
from rtd_bot.venues.forum.scrape.page import read_page
from rtd_bot.venues.forum.scrape.posts import machine_time, read_body
from tests.venues.forum.helpers import FIXTURES, Board, saved

SAMPLES = {
    "phpbb-3.3.html": "phpBB",
    "phpbb-3.0.html": "phpBB",
    "phpbb-subsilver2.html": "phpBB (subsilver2)",
    "mybb.html": "MyBB",
    "smf-2.1.html": "SMF",
    "smf-2.0.html": "SMF",
    "smf-2.0-core.html": "SMF",
    "xenforo-2.html": "XenForo 2",
    "xenforo-1.html": "XenForo 1",
    "vbulletin-3.html": "vBulletin 3",
    "vbulletin-4.html": "vBulletin 4",
    "vbulletin-5.html": "vBulletin 5",
    "vbulletin-3-divs.html": "vBulletin 3 (without tables)",
    "smf-1.1.html": "SMF 1.1",
    "proboards.html": "ProBoards",
    "jcink.html": "Jcink",
    "forumotion.html": "Forumotion",
    "forumotion-phpbb2.html": "Forumotion",
    "tapatalk.html": "Tapatalk",
    "invision.html": "Invision",
    "nodebb.html": "NodeBB",
    "flaskbb.html": "FlaskBB",
    "machina.html": "django-machina",
    "discourse.json": "Discourse",
}
PAGES = [name for name in SAMPLES if name.endswith(".html")]
TIMED = (
    "phpbb-3.3",
    "proboards",
    "xenforo",
    "vbulletin-5",
    "invision",
    "nodebb",
    "flaskbb",
    "discourse",
)


def source(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def read(text):
    return read_page(text, "page", Options())


def styled(post, style):
    return text_of(span for span in post.spans if span.style & style).strip()


def test_every_engine_has_a_sample_and_a_row_in_the_manual():
    assert set(SAMPLES.values()) == set(BY_LABEL)
    manual = (FIXTURES.parents[1] / "docs" / "forums.md").read_text(encoding="utf-8")
    assert [
        engine.label for engine in ENGINES if f"| {engine.label.split()[0]}" not in manual
    ] == []
    assert [name for name in Options.__struct_fields__ if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_posts(name):
    thread = saved(FIXTURES / name).read(Window())
    first, second, third = thread.posts
    assert thread.title == "The Salt Mine"
    assert [(post.id, post.author) for post in thread.posts] == [
        ("21", "Odile"),
        ("22", "Tomás & Co"),
        ("24", "Drifter"),
    ]
    assert (first.author_id, third.author_id) == (
        "Odile" if "flaskbb" in name else "7",
        "guest:Drifter",
    )
    assert text_of(first.spans) == styled(first, Style.BOLD) == "Pry the cart loose"
    assert own_words(second.spans).split() == [
        "Wait",
        "for",
        "me!",
        "[guard]",
        "[attack",
        "Foreman]",
    ]
    assert styled(second, Style.CODE) == "[attack Foreman]"
    assert "Pry the cart loose" in styled(second, Style.QUOTE)
    assert text_of(third.spans) == "A canary sings."
    assert bool(styled(third, Style.SPOILER)) == name.startswith(
        ("xenforo", "invision", "discourse")
    )
    assert first.time == ("2031-03-04T10:21:00+00:00" if name.startswith(TIMED) else None)
    assert thread.unread_reason
    assert thread.founders == ()


@pytest.mark.parametrize("name", PAGES)
def test_place_in_the_thread(name):
    page = read(source(name))
    assert (page.engine.label, page.address.thread, page.paging.number) == (SAMPLES[name], "40", 2)
    assert page.paging.previous == page.paging.first != page.paging.next == page.paging.last


@pytest.mark.parametrize("name", PAGES)
def test_what_a_player_writes_changes_neither_engine_nor_paging(name):
    signs = " ".join(sign for engine in ENGINES for sign in engine.fingerprints)
    forged = f'{signs} <div class="pagination"><b>7</b><a rel="next" href="?page=9">9</a></div>'
    plain, page = read(source(name)), read(source(name).replace("Wait for me!", forged))
    assert (page.engine, page.paging, page.keys) == (plain.engine, plain.paging, plain.keys)


@pytest.mark.parametrize(
    "name", ["phpbb-3.3.html", "mybb.html", "smf-2.1.html", "xenforo-2.html", "flaskbb.html"]
)
def test_a_renamed_pager_is_still_found(name):
    text = source(name)
    for pager in ('"pagination"', '"pagelinks"', '"pageNav-main"'):
        text = text.replace(pager, '"leaves"')
    assert read(text).paging == read(source(name)).paging


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("phpBB", ["viewtopic.php?t=40", "viewtopic.php?f=3&t=40&start=10&sid=ab"]),
        ("MyBB", ["showthread.php?tid=40&pid=9", "thread-40.html", "thread-40-page-2.html"]),
        (
            "SMF",
            [
                "index.php?topic=40.0",
                "index.php?PHPSESSID=a&topic=40.msg9",
                "index.php/topic,40.15.html",
                "?topic=40",
            ],
        ),
        ("XenForo 2", ["threads/salt.40/", "threads/40", "index.php?threads/top-10.40/page-3"]),
        (
            "vBulletin 4",
            [
                "showthread.php?t=40",
                "showthread.php?40-Salt/page2",
                "showthread.php/40-Salt",
                "threads/40-Salt",
            ],
        ),
        ("ProBoards", ["thread/40/salt", "thread/40/salt?page=2", "thread/40"]),
        ("Jcink", ["index.php?showtopic=40&st=15", "?showtopic=40", "index.php?act=ST&f=3&t=40"]),
        ("Tapatalk", ["salt-t2-t40.html", "salt-t40-s10.html", "viewtopic.php?f=3&t=40"]),
        ("Invision", ["topic/40-salt/page/2/", "index.php?/topic/40-salt/"]),
        ("NodeBB", ["topic/40/salt/12", "topic/40?page=2"]),
        ("Discourse", ["t/salt/40", "t/salt/40/12", "t/40", "t/40/12", "t/40.json"]),
        ("django-machina", ["forum/games-3/topic/salt-2-40/?post=9"]),
    ],
)
def test_every_spelling_of_an_address_has_one_key(label, spellings):
    hosts = ("http://board.example/bb/", "https://WWW.Board.Example:443/bb/")
    keys = {
        key(locate(BY_LABEL[label], [host + spelling])) for host in hosts for spelling in spellings
    }
    assert keys == {"forum:board.example/bb/#40"}


@pytest.mark.parametrize("name", ["flaskbb.html", "machina.html"])
def test_words_on_the_line_above_a_quote_s_header_are_the_author_s_own(name):
    text = source(name).replace(
        "<strong>Odile wrote:", "<strong>Duck</strong><br><strong>Odile wrote:"
    )
    assert own_words(read(text).posts[1].spans).split()[:2] == ["Duck", "Wait"]


def test_mybb_marks_where_it_appended_a_reply():
    text = source("mybb.html").replace(
        "A canary sings.", 'A canary sings.<hr class="mycode_hr">[flee]'
    )
    assert read(text).posts[2].merges == ()
    post = read(text.replace("9:05 PM", '<span class="edited_post">Edited</span>')).posts[2]
    assert text_of(post.spans)[post.merges[0] :] == "[flee]"


def test_mybb_smilies_give_back_the_letter_that_they_ate():
    text = source("mybb.html").replace(
        "A canary sings.", '[attack<img class="smilie" alt="Big Grin">ragon]'
    )
    assert text_of(read(text).posts[2].spans) == "[attack:Dragon]"


@pytest.mark.parametrize(
    "shown", ["21:05", "9:05 PM", "Yesterday", "2031-03-04T21:05:00", "9" * 40, ""]
)
def test_only_a_machine_readable_time_with_a_zone_is_a_time(shown):
    assert machine_time(shown) is None


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("<blockquote><div>" * 150 + "</div></blockquote>" * 150, "nests quotes"),
        ("<blockquote><div>" * 3000 + "</div></blockquote>" * 3000, "too deep"),
        ("word " * 50_000, "longer than"),
        ("<div><b>never closed", ""),
        ("</body></html>", ""),
    ],
    ids=["deep", "past the parser", "long", "unclosed", "stray end"],
)
def test_one_post_cannot_hide_the_others(text, fault):
    board = Board(3)
    board.posts[2] = ("Tomas", text)
    first, second, third = read(board.page(1)).posts
    assert (own_words(first.spans), own_words(third.spans), third.author) == (
        "Post 1",
        "Post 3",
        "Odile",
    )
    assert fault in second.fault
    assert "Post 3" not in text_of(second.spans)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from(PAGES),
    st.integers(0, 2500),
    st.integers(0, 300),
    st.text("<>/\"'=&#[]:? a1\0", max_size=12),
)
def test_a_damaged_page_gives_posts_or_a_clear_error(name, start, length, junk):
    text = source(name)
    try:
        assert all(
            post.id and post.author
            for post in read(text[:start] + junk + text[start + length :]).posts
        )
    except BotError as error:
        assert "page" in str(error)


@pytest.mark.parametrize(
    ("header", "title"),
    [
        ("<b>Spoiler: Grum</b> (click to show/hide)", "Grum\n"),
        ("Spoiler: <span>Grum the Bold</span>", "Grum the Bold\n"),
        ("<b>Spoiler</b> (click to show/hide)", ""),
        ("Spoiler: (Click to View)", ""),
        ("Spoiler: Show", ""),
        ("Versteckter Text", ""),
    ],
)
def test_a_spoiler_keeps_its_title_and_none_of_the_boards_words(header, title):
    spoiler = f'<div class="spoiler"><div class="spoiler_head">{header}</div><div class="spoiler_body">HP 7</div></div>'
    spans, _, _ = read_body(parse(f"<body>Status{spoiler}"), BY_LABEL["SMF"])
    assert text_of(spans) == f"Status\n{title}HP 7"
    assert text_of(span for span in spans if span.style & Style.SPOILER) == f"{title}HP 7"


@pytest.mark.parametrize("has_one_page", [False, True])
def test_the_pager_of_a_mybb_threads_forum_is_not_the_threads(has_one_page):
    page = source("mybb.html")
    if has_one_page:
        page = re.sub(r'<div class="pagination">.*?</div>', "", page)
    breadcrumb = (
        '<div class="pagination pagination_breadcrumb" style="display: none;">'
        '<a href="forumdisplay.php?fid=2" class="pagination_current">1</a>'
        '<a href="forumdisplay.php?fid=2&amp;page=2" class="pagination_page">2</a>'
        '<a href="forumdisplay.php?fid=2&amp;page=2" class="pagination_next">Next</a></div>'
    )
    with_breadcrumb = re.sub(r"<body[^>]*>", lambda tag: tag[0] + breadcrumb, page)
    assert with_breadcrumb != page
    assert read(with_breadcrumb).paging == read(page).paging
