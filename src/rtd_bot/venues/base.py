"""What the referee asks of a venue. A venue reads and writes posts; it knows no rule and keeps no game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from rtd_bot.capabilities import Capabilities
from rtd_bot.errors import BotError
from rtd_bot.markup.document import Document
from rtd_bot.markup.message import Message
from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import Markup

Progress = Callable[[str], None]
"""Hears how a read is going. A line is a warning, unless it is a `Headway`."""


class Headway(str):
    """How far a long read has come. The next one makes it stale, so it need not be shown."""


class Window(Struct, frozen=True, kw_only=True):
    """The posts that the game still cares about: the open round and the one before."""

    known: tuple[str, ...] = ()
    """The ids of its posts, in order. Some may since have been deleted. With none, read from the very first post."""
    memory: str = ""
    """`Thread.memory` of the last read that the game stored."""
    deep: bool = True
    """False for an idle poll, which need only find what is new."""
    gms: tuple[str, ...] = ()
    """The accounts whose direct messages may be about this game."""
    own: str = ""
    """The bot's account, as far as the game knows."""
    opening: bool = False
    """Show the thread's first post too, in `Thread.earlier`, though that takes another request."""
    copies_will_do: bool = False
    """With no `known` posts: the older ones may come from an earlier read. `Thread.copied` tells which did."""


class Thread(Struct, frozen=True, kw_only=True):
    """An unbroken run of posts, up to the newest."""

    title: str
    posts: tuple[Post, ...]
    """As they read now, each once, oldest first. None is older than the window."""
    earlier: tuple[Post, ...] = ()
    """The posts from before the window that this read happened to show. There may be gaps between them."""
    whole: bool = True
    """It covers all of the window, so that a known post that is absent has been deleted."""
    founders: tuple[str, ...] = ()
    """The id of who started the thread or made the room, if this read shows it."""
    own: str = ""
    """The id of the bot's account, where it is logged in."""
    own_is_a_guess: bool = False
    """`own` comes from what was posted and not from a login, so a later read may take it back."""
    memory: str = ""
    """Whatever the venue wants back at its next read. It is committed with the posts, and must not keep growing."""
    unread_reason: str = ""
    """What is missing and what to do: a page that was not saved, a message that cannot be decrypted. It holds the
    round."""
    may_hide_own_posts: bool = False
    """A post of the bot's own could be there unseen, so that a missing marker proves nothing."""
    direct_messages: tuple[Post, ...] = ()
    """Direct messages to the bot about this game that are new since `Window.memory`."""
    copied: frozenset[str] = frozenset()
    """The ids of the posts that come from an earlier read, and may have been edited since."""
    copied_remark: str = ""
    """What to tell the GM of those."""


SendStatus = Literal["sent", "awaiting approval"]


class NotSent(BotError):
    """The message was certainly not stored. Any other error from `send` leaves that in doubt."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """Seconds after which the same message may succeed. None if somebody has to mend something first."""


class Overtaken(NotSent):
    """Somebody posted since the last read. Read again, then send."""


class TooLong(NotSent):
    """The message is past the venue's limit. `fits` now knows better, so split it again."""


class Busy(BotError):
    """Another process holds the venue's one connection, and keeps the stored game up to date."""


class Venue(ABC):
    """Making one does no I/O. Every failure is a `BotError`, and a read is never silently partial."""

    capabilities: Capabilities
    noun: str
    """What to call it in a sentence: "thread", "room" or "transcript"."""
    source: str
    """How to open this venue again from any folder."""
    markup: Markup = "text"
    """Its own markup, known once it has been identified or read."""
    dialect: str = ""
    """The engine whose form of that markup it takes."""
    can_send: bool = False
    poll: float = 60
    """Seconds between idle polls."""
    settle: float = 0
    """Seconds within which a post shows up, if a send that gave no clear answer did store it."""
    first_retry: float = 2
    """Seconds before trying again after a failure. The wait doubles each time, up to `longest_retry`."""
    longest_retry: float = 60
    exact_waits: bool = False
    """The `wait` of a `NotSent` is the server's own figure, so there is no need to back off beyond it."""
    login_arguments: str = "SOURCE --user NAME"
    """What follows `rtd-bot login` for this venue."""

    def has_login(self) -> bool:
        """Whether a login is stored with which the bot could post here."""
        return self.can_send

    @abstractmethod
    def identify(self) -> tuple[str, ...]:
        """Keys that name this thread or room however its source was spelled. Any one of them finds the game."""

    @abstractmethod
    def read(self, window: Window) -> Thread: ...

    def freshen(self, post_id: str) -> Thread:
        """The thread of the last read again, with no copies from this post on."""
        return self.read(Window())

    def fits(self, document: Document) -> bool:
        """Whether the document fits in one post."""
        return True

    def send(self, message: Message) -> SendStatus:
        """Try once to post the message. Never repeat a request that may have stored it."""
        raise NotSent(f"The bot cannot post to {self.source}.").advising(
            "Paste the result yourself; --copy helps with that.", "paste"
        )

    def spare_messages(self) -> float:
        """How many messages the server would take at once just now, as far as the bot can tell."""
        return float("inf")

    def send_ahead(self, message: Message) -> None:  # noqa: B027
        """Start on a receipt, without waiting. The `send` that follows tells how it went, and does not repeat it."""

    def subscribe(self, wake: Callable[[], None]) -> None:  # noqa: B027
        """Call `wake`, from any thread, when there is something new to read. A venue that must be polled never does."""

    def close(self) -> None:  # noqa: B027
        """Let go of connections and threads."""
