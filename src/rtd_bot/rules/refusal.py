"""How the rules say no. A refusal never leaves them: it becomes a notice or a refused action."""

from collections.abc import Iterable
from difflib import get_close_matches

from rtd_bot.model.notes import Note, note


class Refused(Exception):
    """`why` tells whoever asked the reason and, where there is one, the way out."""

    def __init__(self, why: Note) -> None:
        super().__init__(why)
        self.why = why


class Needless(Refused):
    """Prose tells of what is so already, as "hook at the ready" does."""


class Elsewhere(Refused):
    """The target is not in the room, and may yet walk in."""


def did_you_mean(word: str, choices: Iterable[str], *, is_name: bool = False) -> Note | None:
    """A question that offers the nearest choice, if any is near. A keyword is shown as code, and a name is not."""
    by_key = {choice.lower(): choice for choice in choices}
    near = get_close_matches(word.lower()[:60], by_key, n=1, cutoff=0.7)
    if not near:
        return None
    if is_name:
        return note("did_you_mean_name", name=by_key[near[0]])
    return note("did_you_mean_keyword", keyword=by_key[near[0]])
