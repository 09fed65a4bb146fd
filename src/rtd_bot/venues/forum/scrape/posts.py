"""The posts on a page."""

import json
import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from rtd_bot.errors import BotError
from rtd_bot.markup.html import read_merged
from rtd_bot.markup.limits import TooMuch
from rtd_bot.markup.post import GUEST, Post
from rtd_bot.markup.spans import Span, Spans, Style
from rtd_bot.venues.forum.address import joined
from rtd_bot.venues.forum.engines.base import Engine
from rtd_bot.venues.forum.scrape.dom import TOO_DEEP
from rtd_bot.venues.forum.scrape.selectors import Element, first, select, words

_OPAQUE_ID = re.compile(r"^https?://|(?<![a-z])[0-9a-f]*\d[a-f]+\d[0-9a-f]*(?![a-z])")
_NO_HEADINGS = ("b", "i", "em", "strong", "p")
_QUOTE_HEADING = re.compile(
    r"(?:quote|zitat|citation)(?: from|:| \(|$).{0,80}|.{1,80}\b(?:wrote|said|schrieb|a écrit) ?:",
    re.IGNORECASE,
)
_SPOILER_TITLE = re.compile(r"Spoiler ?: (.{1,200})", re.IGNORECASE)
_NARRATION = re.compile(
    r"\[(?:gm )?narrate\b(?:[^\[\]]|\[(?!gm\b|narrate\b)[^\[\]]*+\])*+\]", re.IGNORECASE
)
_HOW_TO_OPEN = re.compile(
    r"\(?(?:click to (?:show|view|reveal|expand)|show ?/ ?hide).*|^(?:show|hide)$", re.IGNORECASE
)


class Unreadable(BotError):
    """A page came, but it does not show the thread's posts."""


class DoesNotFit(Unreadable):
    """The selectors that were tried do not find the page's posts, or not all of each."""

    def __init__(self, message: str, lack: str = "") -> None:
        super().__init__(message)
        self.lack = lack
        """What a post lacked, if posts were found."""


def take_posts(
    root: Element, elements: list[Element], engine: Engine, name: str
) -> tuple[list[Post], set[str]]:
    """The posts, and the ids of those that await approval.

    This empties their bodies, so that nothing a player wrote is later taken for an author or a link to a page.
    """
    absent, waiting = set(select(root, engine.absent)), set(select(root, engine.unapproved))
    waiting.update([outer for notice in waiting for outer in notice.iterancestors()])
    every = set(elements)
    posts, unapproved = [], set()
    # From the last, since an unclosed tag puts the later posts inside the body of an earlier one.
    for place, element in reversed(list(enumerate(elements))):
        if element in absent:
            continue
        post_id = _id_of(element, engine) or _missing_id(engine, place, name)
        if post_id.strip("0"):
            post = _post(element, post_id, engine, every, name)
            posts.append(post)
            if element in waiting:
                unapproved.add(post.id)
    return posts[::-1], unapproved


def _id_of(element: Element, engine: Engine) -> str:
    """The number in its id. All of the id, if that is a digest or the address of a post on another server."""
    whole = first(element, engine.id)
    if _OPAQUE_ID.search(whole) and not engine.id[0].endswith("@href"):
        return whole
    return first(element, engine.id, r"(\d+)\D*$") or ("" if engine.address_patterns else whole)


def _missing_id(engine: Engine, place: int, name: str) -> str:
    """On a known engine, what has no id is no post."""
    if engine.address_patterns:
        return ""
    if not engine.id:
        return str(place + 1)
    if place == 0:
        return "1"  # An opening post that is laid out as an article.
    raise DoesNotFit(f"A post on {name} has no id.").advising(
        "Say where it is with `id` under [forum] in the settings."
    )


def _post(
    element: Element, post_id: str, engine: Engine, others: Collection[Element], name: str
) -> Post:
    bodies = select(element, engine.body)
    if not bodies:
        raise _lacks("text", "body", post_id, name)
    spans, merges, fault = read_body(
        bodies[0], engine, others, edited=bool(select(element, engine.edited))
    )
    # Where the words stand in the post's own element, its author does too, ahead of them.
    if bodies[0] is not element:
        del bodies[0][:]
    author = _unquoted(first(element, engine.author, engine.author_pattern), engine)
    if not author:
        raise _lacks("author", "author", post_id, name)
    author_id = (
        first(element, engine.author_id, engine.author_id_pattern) if engine.author_id else author
    )
    time = machine_time(first(element, engine.time))
    del bodies[0][:]
    return Post(
        id=post_id,
        author_id=author_id if author_id not in ("", "0") else GUEST + author,
        author=author,
        spans=spans,
        time=time,
        merges=merges,
        fault=fault,
    )


def _lacks(what: str, setting: str, post_id: str, name: str) -> DoesNotFit:
    lack = f"Cannot find the {what} of post {post_id} on {name}."
    advice = f"If the board has an unusual theme, give a selector for `{setting}` under [forum] in the settings."
    return DoesNotFit(lack, lack).advising(advice)


def _unquoted(author: str, engine: Engine) -> str:
    """A name that was picked out of JSON still has its quotes and escapes."""
    try:
        return (
            str(json.loads(author)) if engine.author_pattern and author.startswith('"') else author
        )
    except ValueError:
        return author


def read_body(
    body: Element, engine: Engine, others: Collection[Element] = (), *, edited: bool = False
) -> tuple[Spans, tuple[int, ...], str]:
    """A post's spans, the offsets of the replies appended to it, and why it was not read if it was not."""
    skip: list[Element] = []
    styles: dict[Element, Style] = {}
    joints: list[Element] = []
    if len(body):
        if any(TOO_DEEP in line.attrib for line in body.iter("br")):
            return (
                (),
                (),
                "This post nests its markup too deep, so it was not read. Post it with less formatting.",
            )
        skip = [*select(body, engine.skip), *others]
        for selector, style in (
            (engine.emote, Style.EMOTE),
            (engine.spoiler, Style.SPOILER),
            (engine.code, Style.CODE),
            (engine.quote, Style.QUOTE),
        ):
            styles |= dict.fromkeys(select(body, selector), style)
        if engine.finds_quotes:
            styles |= dict.fromkeys(_headed_quotes(body), Style.QUOTE)
        for header in select(body, engine.spoiler_header):
            if _cut_down_to_title(header):
                styles[header] = Style.SPOILER | Style.TITLE
            else:
                skip.append(header)
        if edited:
            joints = _joints(body, engine)
    try:
        return *read_merged(body, joints, skip, styles, emotes=engine.markup == "markdown"), ""
    except TooMuch as error:
        return (), (), str(error)


def _headed_quotes(body: Element) -> Iterator[Element]:
    """The boxes that start with a heading such as "Ada wrote:". Mere stress on those words is the author's own."""
    for box in body.iterdescendants("div", "figure", "aside", "section", "fieldset", "table", "dl"):
        is_headed = len(box) and not (box.text or "").strip() and box[0].tag not in _NO_HEADINGS
        if is_headed and _QUOTE_HEADING.fullmatch(words(box[0])):
            yield box


def _joints(body: Element, engine: Engine) -> list[Element]:
    """The rules before appended replies. One inside a GM's narration looks the same, but is the GM's own."""
    rules = set(select(body, engine.joint))
    if not rules:
        return []
    text, offsets = body.text or "", {}
    for child in body:
        if child in rules:
            offsets[child] = len(text)
        text += "".join(map(str, child.itertext())) + (child.tail or "")
    narrations = [found.span() for found in _NARRATION.finditer(text)]
    return [
        rule
        for rule, offset in offsets.items()
        if not any(start < offset < end for start, end in narrations)
    ]


def with_whole_addresses(post: Post, base: str) -> Post:
    """The post with its pictures, and its links from the board's root, made to work in another post."""
    if not any(span.picture or span.link.startswith("/") for span in post.spans):
        return post
    return replace(post, spans=tuple(_with_whole_address(span, base) for span in post.spans))


def _with_whole_address(span: Span, base: str) -> Span:
    if span.picture:
        span = replace(span, picture=joined(base, span.picture))
    if span.link.startswith("/"):
        span = replace(span, link=joined(base, span.link))
    return span


def _cut_down_to_title(header: Element) -> bool:
    """Make a line of the title in a spoiler's header, as the BBCode reader does. False if it has no title."""
    found = _SPOILER_TITLE.match(words(header))
    title = _HOW_TO_OPEN.sub("", found[1]).strip() if found else ""
    if title:
        header.clear(keep_tail=True)
        header.tag, header.text = "div", title
    return bool(title)


def machine_time(value: str) -> str | None:
    """ISO 8601 in UTC. A time without a zone depends on who is reading, so it is no use."""
    try:
        if re.fullmatch(r"\d{9,13}", value):
            seconds = int(value) / 1000 if len(value) > 11 else int(value)
            return datetime.fromtimestamp(seconds, UTC).isoformat()
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC).isoformat() if time.tzinfo else None
    except (ValueError, OverflowError, OSError):
        return None
