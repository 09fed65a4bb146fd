"""All that play remembers of a game. The store writes these as they are, so a new field needs a default."""

from typing import Literal, Protocol

from msgspec import Struct, field

from rtd_bot.capabilities import TRANSCRIPT, Capabilities
from rtd_bot.markup.document import Document
from rtd_bot.markup.post import Post
from rtd_bot.model.dice import derive
from rtd_bot.model.notes import Note
from rtd_bot.model.orders import Order
from rtd_bot.model.round_record import Round
from rtd_bot.model.state import State
from rtd_bot.model.statements import Action, Application, BlankForm, Command, Mistake, Roster
from rtd_bot.play.post_ledger import PostLedger

Stage = Literal["published", "draft", "held", "posting", "undone"]
"""See `play.lifecycle`."""

PrivateStatement = Command | Roster | Action | Mistake


class CommandAttempt(Struct, frozen=True, omit_defaults=True):
    """The one attempt at a command that runs only once."""

    verb: str
    words: str
    problem: Note | None = None
    until_edited: int = 0
    """Of a `resolve` that a wrong command stopped: its post's `seen`. Once the post changes, it is tried again."""


class EarlierText(Struct, frozen=True):
    """What a post declared before it was edited."""

    seen: int
    declared: tuple[str, ...]


class InboxPost(Struct, kw_only=True, omit_defaults=True):
    """A post as last read, or a private batch. Offsets count a post's characters, and a batch's statements."""

    post: Post
    seen: int
    """The game's `clock` when its text last changed."""
    origin: Literal["post", "direct message", "console", "sign-up"] = "post"
    statements: tuple[PrivateStatement | Application | BlankForm, ...] = ()
    """Of a private batch or a post in the sign-up thread, which is parsed once, as it comes in."""
    played_before: int = 0
    """Up to this offset it was played before the last round."""
    played: int = 0
    """Up to this offset it was played. The rest belongs to the open round."""
    late: int = 0
    """Up to this offset it was written before the last result was published."""
    deleted: bool = False
    """It stays in the inbox, in case a moderator brings it back."""
    altered: bool = False
    """An edit changed an action or a command that had been played."""
    earlier: tuple[EarlierText, ...] = ()
    attempts: tuple[CommandAttempt, ...] = ()
    host: str = ""
    """The id of the post that a moderator has merged it into."""
    place: int = 0
    """Its turn among the posts that were merged into one."""
    borrowed: tuple[str, ...] = ()
    """The commands in it that only repeat a player."""
    notices: tuple[Mistake, ...] = ()
    """What its author is told in the open round."""

    @property
    def private(self) -> bool:
        """It is no post of the game's own thread, and holds statements in place of text."""
        return self.origin != "post"

    @property
    def secret(self) -> bool:
        """The table has not seen it."""
        return self.origin in ("direct message", "console")

    @property
    def size(self) -> int:
        return (
            len(self.statements)
            if self.private
            else sum(len(span.text) for span in self.post.spans)
        )


class Revision(Struct, frozen=True, kw_only=True):
    """One version of a closed round. An override adds another, and nothing is erased."""

    record: Round
    document: Document
    """The result, as it reads in this version."""
    marker: str
    previous: int | None
    """The revision that holds the round before."""
    replaces: int | None = None
    carried: tuple[Order, ...] = ()
    """Those of the record's orders that came from no post in the inbox."""
    amendments: tuple[Order, ...] = ()
    """The last of the record's orders: what the GM added once the dice had fallen."""
    answered: tuple[str, ...] = ()
    """The segments whose questions a receipt has answered, so that the result need not."""


class Records(Protocol):
    def get(self, number: int) -> Revision: ...


class History(Records, Protocol):
    def add(self, revision: Revision) -> int: ...

    def reword(self, number: int, revision: Revision) -> None:
        """Put a revision in the place of one that differs from it in narration alone."""


class SavedGame(Struct, kw_only=True):
    secret: str
    """Every seed, secret key and marker is derived from it."""
    state: State
    """As the last round left it."""
    venue: Capabilities = TRANSCRIPT
    own: str = ""
    """The bot's account."""
    inbox: list[InboxPost] = field(default_factory=list)
    ledger: PostLedger = field(default_factory=PostLedger)
    """What is remembered of the posts that have left the inbox."""
    signups: dict[str, str] | None = None
    """A digest of each application in the sign-up thread, by its post. None until that thread has been read."""
    carried: tuple[Order, ...] = ()
    """Orders of the open round that come from no post in the inbox: those of an undone round, or old hints."""
    last: int | None = None
    """The revision that holds the last round."""
    stage: Stage = "published"
    """Of the last round. Only `lifecycle.advance` changes it."""
    marker: str = ""
    """The marker of the last result. Each version of a draft has its own."""
    earlier_markers: tuple[str, ...] = ()
    """Those of its earlier versions, oldest first."""
    exposed: bool = False
    """A player's post shows the draft's seed, so the draft takes in no more posts."""
    undone_drafts: tuple[str, ...] = ()
    """The markers of the latest drafts that were taken back with no word to the table."""
    discarded: tuple[str, ...] = ()
    """The seeds of undone rounds, which the next result reveals."""
    accepted_gap: str = ""
    """What could not be read of the venue when the GM chose to play on without it."""
    idle_orders: str = ""
    """A digest of the orders that `rtd-bot resolve` last left waiting. By themselves, they do not make it roll."""
    seeds: int = 0
    """How many have been used up."""
    markers: int = 0
    """How many have been drawn."""
    clock: int = 0
    """Counts the changes to the inbox."""

    @property
    def drafted(self) -> bool:
        return self.stage in ("draft", "held")

    @property
    def result_markers(self) -> tuple[str, ...]:
        """The markers of all versions of the last result, oldest first."""
        return (*self.earlier_markers, self.marker)

    @property
    def draft_id(self) -> str:
        """Names the last round's roll, and stays the same through all its versions."""
        return self.result_markers[0]

    @property
    def next_seed(self) -> str:
        return self._seed(self.seeds)

    def is_blocked_by(self, unread_reason: str) -> bool:
        """Whether no round may close, because some of the venue cannot be read and the GM has not accepted that."""
        return unread_reason not in ("", self.accepted_gap)

    def draw_seed(self) -> str:
        """Use up the seed whose hash the table has seen."""
        seed = self.next_seed
        self.seeds += 1
        return seed

    def draw_marker(self) -> str:
        self.markers += 1
        return self._marker(self.markers)

    def drawn_markers(self) -> set[str]:
        return {self._marker(number) for number in range(1, self.markers + 1)}

    def drawn_seeds(self) -> set[str]:
        return {self._seed(number) for number in range(self.seeds)}

    def _marker(self, number: int) -> str:
        return "rtd-" + derive(self.secret, f"marker {number}")[:8]

    def _seed(self, number: int) -> str:
        return derive(self.secret, f"seed {number}")

    def tick(self) -> int:
        self.clock += 1
        return self.clock
