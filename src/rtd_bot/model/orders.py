"""A statement on its way to the rules: who made it, how it came, who may see it, and with what authority."""

from typing import Literal

from msgspec import Struct, structs

from rtd_bot.model.statements import Statement

Origin = Literal["post", "direct message", "console", "sign-up", "edit", "correction"]
"""`console` is the command line, a file or the desk. `edit` is the bot's notice that a played post was changed.
A `correction` was added to a round whose dice had already fallen."""

Audience = Literal["table", "private"]

Role = Literal["gm", "acting gm", "player"]
"""An acting GM is the player whom the dice chose to rule on one result, in GM-less play."""


class Order(Struct, frozen=True, omit_defaults=True):
    what: Statement
    account: str
    """The account's id. A display name gives no authority."""
    author: str
    """The account's display name."""
    post: str
    """Orders with the same value were written together, and the events that answer them carry it."""
    origin: Origin = "post"
    audience: Audience = "table"
    """Who may see its words and the notices that answer it."""
    role: Role | None = None
    """Set where the role is already established. Otherwise it is the account's, at that point of the round."""
    late: int = 0
    """1 if it came too late for the round before, and more for each undone round. A less late action replaces it."""
    late_unseen: int = 0
    """As much of `late` as comes from undone drafts, of which the table knows nothing."""
    after: bool = False
    """A command to apply once the round's actions are done."""
    seen: int = 0
    """Grows with the time at which the bot first read these words."""
    edited: bool = False
    """These words came in by an edit."""

    @classmethod
    def from_console(
        cls, what: Statement, account: str = "", author: str = "", post: str = ""
    ) -> "Order":
        """Whoever runs the bot is a GM, and the table does not see what they type."""
        return cls(what, account, author, post, origin="console", audience="private", role="gm")

    @property
    def private(self) -> bool:
        return self.audience == "private"

    @property
    def corrects(self) -> bool:
        return self.origin == "correction"

    def in_public(self) -> "Order":
        return structs.replace(self, audience="table")
