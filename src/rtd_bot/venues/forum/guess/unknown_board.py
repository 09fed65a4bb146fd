"""The error that carries a guess. Since every read raises it, no job can play on a guess by oversight."""

from rtd_bot.errors import BotError
from rtd_bot.venues.forum.options import Options


class UnknownBoard(BotError):
    def __init__(self, cause: str, selectors: Options, posts: int, may_be_first: bool) -> None:
        super().__init__(
            f"{cause} The bot has a guess at this board or theme, and plays nothing until you have agreed to that."
        )
        self.advising("See it with `rtd-bot read SOURCE`.", "see the guess")
        self.selectors, self.posts = selectors, posts
        self.may_be_first = may_be_first
        """The page has no pager, so nothing shows that another comes before it."""

    def breadth(self) -> tuple[int, int, int]:
        """Among the guesses from several pages, prefer one that has met an opening post, a guest, and more posts."""
        return self.selectors.post.count(","), self.selectors.author.count(","), self.posts
