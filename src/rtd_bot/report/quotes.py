"""Which words of a player's stand above their entry in `story` and `brief`."""

import re

from rtd_bot.model.events import Acted, without_tag
from rtd_bot.model.round_record import Round
from rtd_bot.model.statements import Presence
from rtd_bot.report.stories import Story

_LONGEST = 1500
_LONGEST_IN_BRIEF = 120
_ALL_TAGS = re.compile(r"(?:\[[^\[\]]+\]\s*)+")


class Quotes:
    """Each post is quoted once and whole. Of a very long one, only the actions are."""

    def __init__(self, record: Round, *, brief: bool) -> None:
        self._characters = record.start.characters | record.end.characters
        self._brief = brief
        longest = _LONGEST_IN_BRIEF if brief else _LONGEST
        self._unquoted = {
            (order.account, order.post): order.what.words
            for order in record.orders
            if isinstance(order.what, Presence) and len(order.what.words) <= longest
        }
        self._quoted: dict[str, str] = {}

    def of(self, story: Story) -> str:
        by_post: dict[str, list[Acted]] = {}
        for event in sorted(_actions(story), key=lambda action: action.nth):
            by_post.setdefault(event.post, []).append(event)
        quotes = (self._of_post(story.name, post, own) for post, own in by_post.items())
        return "\n".join(filter(None, dict.fromkeys(quotes)))

    def _of_post(self, name: str, post: str, actions: list[Acted]) -> str:
        written = list(dict.fromkeys(" ".join(action.words.split()) for action in actions))
        whole = self._unquoted.pop(self._source(name, post, written), "")
        if all(words in self._quoted.get(post, "") for words in written):
            return ""  # It stands above another of the player's characters, or above a companion's owner.
        if all(words in whole for words in written) and not _is_only_tags(whole, written):
            self._quoted[post] = whole
            # Some of its tags were refused, and it is quoted like a post whose tags all counted.
            return without_tag(whole) if _ALL_TAGS.fullmatch(whole) else whole
        if self._brief and not any(action.is_effort for action in actions):
            return ""  # The entry says as much.
        return " · ".join(dict.fromkeys(action.quote for action in actions))

    def _source(self, name: str, post: str, written: list[str]) -> tuple[str, str]:
        """The account and the post that the words are from. An action that the GM counted has the GM's `post`."""
        who = self._characters.get(name)
        player = (who and who.player) or ""
        if (player, post) not in self._unquoted:
            for (account, other), whole in self._unquoted.items():
                if account == player and all(words in whole for words in written):
                    return account, other
        return player, post


def _actions(story: Story) -> list[Acted]:
    return [event for event in story.events if isinstance(event, Acted) and event.words]


def _is_only_tags(whole: str, written: list[str]) -> bool:
    """Such a post reads better without its brackets, or its `!` or `>`."""
    for words in written:
        whole = whole.replace(words, "")
    return not whole.strip() and all(words.startswith(("[", "!", ">")) for words in written)
