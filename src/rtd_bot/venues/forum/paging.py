"""Where a page stands in its thread, from its own links. That holds however a board rewrites its addresses."""

import re

from msgspec import Struct

from rtd_bot.venues.forum.address import joined, moved, page_in
from rtd_bot.venues.forum.css import Element, first, select, words
from rtd_bot.venues.forum.engine import Engine

_NUMBER = re.compile(r"\[?(\d{1,3}(?:[,. ]?\d{3})?)\]?")


class Paging(Struct, frozen=True, kw_only=True):
    """A link is empty where there is no such page, or where it is this one."""

    number: int = 1
    """0 if the page does not tell."""
    first: str = ""
    previous: str = ""
    next: str = ""
    last: str = ""


def read_paging(root: Element, engine: Engine, base: str, own: list[str]) -> Paging:
    """`base` is what links are relative to, and `own` holds addresses of the page itself."""
    current, links = _pager(root, engine)
    following = links.get(current + 1, "") if current else ""
    following = following or _link(first(root, engine.next))
    previous = links.get(current - 1, "") or _link(first(root, engine.previous))
    if not current:
        current = next((page for url in own if (page := page_in(url)) is not None), 1)
        if current == 1 and (previous or 1 in links) and 2 not in links:
            current = 0
        following = following or (links.get(current + 1, "") if current else "")
        previous = previous or links.get(current - 1, "")
    highest = max(links, default=0)
    further = links[highest] if current and highest > current else ""
    # A pager may leave out the neighbours. Following a link further on then shows up as a hole, not as the end.
    following = following or further
    last = _link(first(root, engine.last)) or further or following

    def absolute(link: str) -> str:
        return moved(joined(base, link), base) if link else ""

    return Paging(
        number=current,
        first=absolute(links.get(1) or _link(first(root, ("a[rel=start]@href", "a[rel=first]@href")))),
        previous=absolute(previous if current != 1 else ""),
        next=absolute(following),
        last=absolute(last if following else ""),
    )


def _pager(root: Element, engine: Engine) -> tuple[int, dict[int, str]]:
    """The number that the pager marks as current, or 0, and its links by number."""
    for pager in select(root, engine.pager):
        links = {
            number: href
            for link in pager.iter("a")
            if (number := _number(link)) and (href := _link(link.get("href", "")))
        }
        current = next(filter(None, map(_number, select(pager, engine.current))), 0)
        if links:
            return current, links
    return 0, {}


def _number(element: Element) -> int:
    found = _NUMBER.fullmatch(words(element))
    return int(re.sub(r"\D", "", found[1])) if found else 0


def _link(href: str) -> str:
    return "" if href.startswith(("#", "javascript:")) else href
