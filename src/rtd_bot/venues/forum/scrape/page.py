"""One page of a thread: which engine made it, its posts, and where it belongs."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rtd_bot.markup.post import Post
from rtd_bot.venues.forum.address import ThreadAddress, host, joined, key, locate, moved
from rtd_bot.venues.forum.engines import ENGINES
from rtd_bot.venues.forum.engines.base import Engine
from rtd_bot.venues.forum.engines.custom import adjusted, described
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.scrape.dom import parse
from rtd_bot.venues.forum.scrape.no_posts import no_posts
from rtd_bot.venues.forum.scrape.pagination import Paging, read_paging
from rtd_bot.venues.forum.scrape.posts import (
    DoesNotFit,
    Unreadable,
    take_posts,
    with_whole_addresses,
)
from rtd_bot.venues.forum.scrape.selectors import Element, first, select, values

_CANONICAL = ("link[rel=canonical]@href", "meta[property='og:url']@content")
_MOST_ON_A_PAGE = 1000
_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+)"
)


class Page(Struct, frozen=True, kw_only=True):
    name: str
    """What an error calls it: its address or its file."""
    engine: Engine
    title: str
    address: ThreadAddress
    keys: tuple[str, ...]
    content_keys: tuple[str, ...] = ()
    """Those of its keys that come from its content alone, which a thread on another board could share."""
    paging: Paging
    posts: tuple[Post, ...]
    unapproved: frozenset[str] = frozenset()
    signed_in: bool = False
    stream: tuple[str, ...] = ()
    """The ids of all of the thread's posts, where the engine lists them in place of numbering pages."""


def read_page(text: str, name: str, options: Options, url: str = "") -> Page:
    """`url` is where the page came from, if that is known. A page is never read by a guess that is not agreed."""
    try:
        return read_as_described(text, name, options, url)
    except DoesNotFit as misfit:
        if options.strict and options.post:
            raise Unreadable(misfit.cause).advising(
                f"{misfit.advice.words} If the board has changed, `rtd-bot read SOURCE --guess` guesses anew.".lstrip(),
                "guess anew",
            ) from None
        if options.post:
            raise
        # Imported late, since a known board needs no BeautifulSoup.
        from rtd_bot.venues.forum.guess.unknown_page import read_unknown

        return read_unknown(text, name, options, url, misfit)


def read_as_described(text: str, name: str, options: Options, url: str = "") -> Page:
    """Read it as a known engine's page, or by the selectors in the options."""
    root = parse(text)
    engine, elements = _detect(root, text, name, options)
    is_closed = re.search(r"(?i)</(?:body|html)", text[-20_000:])
    if not is_closed and not elements[-1].xpath("following::*[1]"):
        _refuse_if_cut(text, name)
    if options.strict and options.post:
        _refuse_stray_posts(elements, engine, name)
    posts, unapproved = take_posts(root, elements, engine, name)
    if not posts and not select(root, engine.absent):
        raise no_posts(root, text, name, options)

    saved_from = _SAVED_FROM.search(text[:2000])
    url = url or (saved_from[1] if saved_from else "")
    declared = first(root, ("base@href",))
    canonical = [joined(joined(url, declared), link) for link in values(root, _CANONICAL)]
    # A page may name its own host, even when it was saved with nothing to say where it came from.
    stated = next(
        (link for link in (declared, *values(root, _CANONICAL + engine.board_links)) if host(link)),
        "",
    )
    base = moved(joined(url, declared), url) if url else declared or stated
    paging = read_paging(root, engine, base, [link for link in (*canonical[:1], url) if link])
    if not engine.id:
        posts = _numbered_by_place(posts, paging)
    links = (joined(base, link) for link in values(root, engine.thread_links))
    address = (
        locate(engine, canonical)
        or locate(engine, links)
        or locate(engine, [url])
        or ThreadAddress(url=paging.first or next(iter(canonical), joined(url, "")))
    )
    # The same, on the host by which the bot reached it. A board may call itself by another name.
    reached = ThreadAddress(moved(address.board, url), address.thread, moved(address.url, url))
    title = first(root, engine.title) or first(root, ("title",))
    content_keys = () if stated else _keys_by_content(engine, address, title, posts)
    return Page(
        name=name,
        engine=engine,
        title=title,
        address=reached,
        keys=tuple(dict.fromkeys(filter(None, (key(reached), key(address), *content_keys)))),
        content_keys=content_keys,
        paging=paging,
        posts=tuple(with_whole_addresses(post, base) for post in posts),
        unapproved=frozenset(unapproved),
        signed_in=bool(engine.forms and select(root, engine.forms.signed_in)),
    )


def _detect(root: Element, text: str, name: str, options: Options) -> tuple[Engine, list[Element]]:
    """The first engine whose selectors find posts with bodies, or else posts at all; and those posts."""
    bodiless = None
    for engine in _candidates(root, text, options):
        if elements := select(root, engine.post):
            if any(select(element, engine.body) for element in elements):
                return engine, elements
            bodiless = bodiless or (engine, elements)
    if bodiless:
        return bodiless
    raise no_posts(root, text, name, options)


def _candidates(root: Element, text: str, options: Options) -> Iterator[Engine]:
    for engine in ENGINES:
        if not any(sign in text for sign in engine.fingerprints):
            continue
        # The GM's `post` would make any engine seem to fit, so the page has to show which it is in some other way.
        if not options.post or select(root, engine.post) or _links_to_thread(root, engine):
            yield adjusted(engine, options)
    if own := described(options):
        yield own


def _links_to_thread(root: Element, engine: Engine) -> bool:
    return bool(engine.forms and locate(engine, values(root, _CANONICAL + engine.thread_links)))


def _refuse_if_cut(text: str, name: str) -> None:
    if re.search(r"(?i)<body", text):
        raise Unreadable(f"{name} is cut short, in the middle of its posts. Load or save it again.")


def _keys_by_content(
    engine: Engine, address: ThreadAddress, title: str, posts: list[Post]
) -> tuple[str, ...]:
    """For pages that do not name their host. GMs rename threads, so a post vouches for the thread as well."""
    marks = [
        title,
        *(f"{post.id} {post.author_id} {post.author} {post.time}" for post in posts[:1]),
    ]
    digests = (hashlib.sha256(mark.encode(errors="replace")).hexdigest()[:16] for mark in marks)
    return tuple(f"forum:{engine.name}#{address.thread}:{digest}" for digest in digests)


def _refuse_stray_posts(posts: list[Element], engine: Engine, name: str) -> None:
    """A post in other markup than the rest must not be left out in silence."""
    taken = {outer for post in posts for outer in (post, *post.iterancestors())}
    branches = Counter(element.getparent() for element in taken)
    # With its body in a later row, a post has no element around all of it.
    bodies = (body for post in posts for body in select(post, engine.body)[:1])
    taken.update(outer for body in bodies for outer in (body, *body.iterancestors()))
    lists = {parent for parent, count in branches.items() if count > 1} or {posts[0].getparent()}
    others = (
        other for parent in lists if parent is not None for other in parent if other not in taken
    )
    for other in others:
        has_more = first(other, (engine.body,)) or first(other, engine.id, r"\d")
        if has_more and first(other, engine.author):
            raise DoesNotFit(f"{name} has a post that the selector `{engine.post}` does not find.")


def _numbered_by_place(posts: list[Post], paging: Paging) -> list[Post]:
    before = _MOST_ON_A_PAGE * (max(paging.number, 1) - 1)
    return [replace(post, id=str(before + int(post.id))) for post in posts]
