"""Why a page shows no posts. Many pages have a login box or a script for a CAPTCHA, so neither proves anything."""

import re

from rtd_bot.venues.forum.engines.custom import described
from rtd_bot.venues.forum.http.captcha import is_bot_check, stopped_by_check
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.scrape.posts import DoesNotFit
from rtd_bot.venues.forum.scrape.selectors import Element, select, values

_SHOWN = "//body//text()[not(ancestor::script or ancestor::style or ancestor::noscript or ancestor::select)]"
_PROSE = _SHOWN + "[not(ancestor::a or ancestor::button or ancestor::label)]"
_LITTLE = 1200
"""The most letters of prose on a page that is only a notice."""
_ASKS_TO_LOG_IN = re.compile(
    r"(?:must|need to|have to|requires you to) (?:be )?(?:registered|log|sign)[^.]{0,60}(?:view|see|read|access)"
    r"|not logged in or|members only|do not have permission|off limits to you",
    re.IGNORECASE,
)
_NO_SUCH_THREAD = re.compile(
    r"(?:topic|thread|page|discussion)[^.]{0,40}(?:does not exist|not (?:be )?found)|invalid thread",
    re.IGNORECASE,
)
_LOG_IN = re.compile(
    r"log ?in|sign ?in|anmelden|connexion|identificarse|iniciar sesión", re.IGNORECASE
)
_CORNERS = re.compile(
    r"(?:\b|_)(?:header|nav|navbar|aside|sidebar|footer|menu|modal|popup|dropdown|quick)(?:\b|_)",
    re.IGNORECASE,
)


def no_posts(root: Element, text: str, name: str, options: Options) -> DoesNotFit:
    prose = " ".join(" ".join(map(str, root.xpath(_PROSE))).split())
    is_a_notice = len(prose) < _LITTLE
    if is_a_notice and _is_a_check(root, text, prose):
        return DoesNotFit(stopped_by_check(name))
    if is_a_notice and _NO_SUCH_THREAD.search(prose):
        return DoesNotFit(
            f"Found no posts on {name}: the board says that there is no such thread. Check the address."
        )
    if _is_a_login_page(root, prose):
        return DoesNotFit(f"{name} shows a login form and no posts. Check the address.").advising(
            "If the thread is for members only, run `rtd-bot login`, or save its pages while you are logged in.",
            "log in to read",
        )
    if options.post and not described(options):
        return DoesNotFit(
            f"Found no posts on {name}. Under [forum], give all of `post`, `body` and `author`."
        )
    if options.post:
        return DoesNotFit(f"The selector `{options.post}` finds no posts on {name}.").advising(
            "Mend `post` under [forum].", "guess anew"
        )
    if len(prose) < 100 and select(root, "script[src]") and select(root, "noscript, #root, #app"):
        return DoesNotFit(
            f"Found no posts on {name}: it is filled in by JavaScript, which the bot does not run. "
            "Save it from your browser as a complete page."
        )
    return DoesNotFit(
        f"Found no posts on {name}. Check that it is a page of a thread, and that guests may read it."
    ).advising(
        "If not, run `rtd-bot login`. "
        "A board that the bot does not know needs a page with two posts, or selectors under [forum] in the settings.",
        "log in to read",
    )


def _is_a_check(root: Element, text: str, prose: str) -> bool:
    """Whether the page says so, or has a check's script and none of the board's own links."""
    own_links = select(root, "a[href]:not([href*='//']):not([href^='#'])")
    has_many_links = len(select(root, "a[href]")) > 5
    return is_bot_check(prose) or (is_bot_check(text) and not own_links and not has_many_links)


def _is_a_login_page(root: Element, prose: str) -> bool:
    """Whether the form is what the page is for, and not a box beside something else."""
    fields = select(root, "input[type=password]")
    if not fields or _ASKS_TO_LOG_IN.search(prose):
        return bool(fields)
    if len(prose) >= _LITTLE or all(map(_is_in_a_corner, fields)):
        return False
    headings = values(root, ("title, h1, h2, .thead", ".active"))
    return len(prose) < 20 or any(map(_LOG_IN.search, headings))


def _is_in_a_corner(field: Element) -> bool:
    boxes = (box for box in field.iterancestors() if box.tag not in ("body", "html"))
    return any(_CORNERS.search(f"{box.tag!s} {box.get('id')} {box.get('class')}") for box in boxes)
