"""What the game has to say, from the moment it is committed until it is seen at the venue.

A message enters as `printed`, for the GM to paste, or as `queued`, for the bot to post. It leaves the outbox once
it is known to be at the venue, or when a later message has made it pointless. `_NEXT_STATES` has the moves between.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import structs

from rtd_bot.markup.document import Document
from rtd_bot.markup.marker import without_part
from rtd_bot.markup.message import Message, MessageKind
from rtd_bot.model.chat_settings import ChatSettings
from rtd_bot.model.dice import derive
from rtd_bot.model.events import Attendance
from rtd_bot.model.notes import note
from rtd_bot.model.settings import Settings
from rtd_bot.model.state import State
from rtd_bot.play import lifecycle
from rtd_bot.play.rounds import Rounds
from rtd_bot.play.saved_game import SavedGame
from rtd_bot.referee.outbox.length import fits_the_bridge
from rtd_bot.report.messages import plain
from rtd_bot.report.wording import word
from rtd_bot.store.schema import GameFile, OutboxItem, OutboxState, RoundVersion

_NEXT_STATES: dict[OutboxState, tuple[OutboxState, ...]] = {
    "printed": ("queued",),
    # A receipt is never stored as `sending`, so it goes straight from `queued` to whatever came of it.
    "queued": ("sending", "awaiting approval"),
    "sending": ("queued", "awaiting approval"),
    "awaiting approval": ("queued",),
}
_VERSIONS_KEPT = 20


class Outbox:
    """The only code that changes a game's outbox. Whoever calls it commits the game file."""

    def __init__(self, game_file: GameFile) -> None:
        self._file = game_file
        self._game = game_file.game

    # What it holds

    @property
    def items(self) -> Sequence[OutboxItem]:
        return self._file.outbox

    def find(self, marker: str) -> OutboxItem | None:
        return next((item for item in self.items if item.message.marker == marker), None)

    def unsent(self, *kinds: MessageKind) -> list[OutboxItem]:
        """What the bot has yet to post, of these kinds or of any."""
        waiting = (item for item in self.items if item.state in ("queued", "sending"))
        return [item for item in waiting if not kinds or item.kind in kinds]

    def next_to_send(self, urgent_only: bool = False) -> OutboxItem | None:
        """Public messages go in the order written, then private ones. Answers and receipts are not urgent."""
        waiting = [item for item in self.unsent() if not (urgent_only and item.kind == "receipt")]
        return min(
            waiting,
            key=lambda item: (
                item.kind == "receipt",
                bool(item.message.receipt_for),
                bool(item.message.direct_to),
            ),
            default=None,
        )

    def mere_receipts(self) -> list[Message]:
        """Those that answer no question, and so may be combined or dropped. The room's come first."""
        waiting = [item.message for item in self.unsent("receipt") if item.message.receipt_for]
        return sorted(waiting, key=lambda message: bool(message.direct_to))

    def printed(self) -> list[Message]:
        """What the GM was given to paste, and has not shown up."""
        return [item.message for item in self.items if item.state == "printed"]

    def unpasted_changes(self) -> list[Message]:
        """Corrections that the table has not seen. They go before the next result, whose dice follow from theirs."""
        return [message for message in self.printed() if message.kind in ("correction", "undo")]

    def is_posting_a_result(self) -> bool:
        return any(item.kind == "result" and item.state != "printed" for item in self.items)

    def versions_of(self, round: int) -> list[RoundVersion]:
        """The versions of a recent round that were printed or sent, oldest first."""
        return [version for version in self._file.versions if version.round == round]

    def corrections_of(self, round: int) -> list[OutboxItem]:
        return [
            item for item in self.items if (item.kind, item.message.round) == ("correction", round)
        ]

    # Messages coming in

    def take_messages(self, rounds: Rounds) -> list[Message]:
        """Take what play has to say, in the same commit as what caused it. Gives what is worth showing the GM."""
        rolled, undid = rounds.has_said("result"), rounds.has_said("undo")
        messages, rounds.messages = rounds.messages, []
        if rolled or undid or not lifecycle.awaits_result(self._game.stage):
            self._drop_superseded(
                {message.marker for message in messages if message.kind == "result"}
            )

        shown = _since_the_last_result(messages)
        if rounds.posted_by == "bot":
            for message in messages:
                self._queue(message, rounds)
        else:
            earlier = self.unpasted_changes() if rolled else []
            for message in shown:
                self._print(message, rounds)
            shown = [*earlier, *shown]

        for_the_table = tuple(
            message for message in shown if not message.private and message.kind != "status"
        )
        if for_the_table or undid:
            self._file.last_output = for_the_table
        return shown

    def say(
        self, document: Document, *, kind: MessageKind = "note", mentions: Sequence[str] = ()
    ) -> None:
        """Queue a short post of the referee's own."""
        marker = self._game.draw_marker()
        message = Message(
            kind=kind,
            marker=marker,
            document=document,
            quiet=not mentions,
            mentions=tuple(mentions),
        )
        self._add(message, "queued")

    def announce(self, document: Document, *, after_round: int = 0) -> None:
        """Queue news for the table. If the result of `after_round` is on its way in, that goes first."""
        marker = self._game.draw_marker()
        message = Message(kind="announcement", marker=marker, document=document, round=after_round)
        self._add(message, "queued")

    def tell_the_gms(self, document: Document) -> None:
        """Queue a direct message to each."""
        self._send_in_private(Message(marker="", document=document))

    def add_receipts(self, receipts: Iterable[Message], settings: Settings) -> None:
        for message in receipts:
            # Each is tried as one post, since cutting it up first would make every player wait for the disk.
            item = OutboxItem(message=message, state="queued", split=True)
            if not fits_the_bridge(ChatSettings.of(settings), message.document):
                whole = structs.replace(message, marker=item.message_id, receipt_for="")
                item = OutboxItem(message=whole, state="queued")
            self._file.outbox.append(item)

    def _queue(self, message: Message, rounds: Rounds) -> None:
        if not message.private and not message.draft:
            self._add(_with_mentions(message, rounds), "queued")
            if message.kind == "result":
                self._put_announcements_last(message.round)
        elif self._game.venue.direct_messages:
            self._send_in_private(message)
        if message.draft:
            self._remember(message, "printed")

    def _put_announcements_last(self, round: int) -> None:
        self._file.outbox.sort(
            key=lambda item: (item.kind, item.message.round) == ("announcement", round)
        )

    def _print(self, message: Message, rounds: Rounds) -> None:
        if message.private:
            return
        self._remember(message, "printed")
        # Nothing is ever pasted into a transcript.
        if not self._game.venue.played_from_start:
            self._add(_with_mentions(message, rounds), "printed")

    def _send_in_private(self, message: Message) -> None:
        game, document = self._game, message.document
        if message.draft:
            advice = plain(word(note("how_to_publish")))
            document = Document(
                word(note("draft_title", round=message.round)), (*document.entries, *advice.entries)
            )
        recipients = [message.direct_to] if message.direct_to else game.state.gms
        for account in recipients:
            if account != game.own:
                self._add(
                    Message(marker=game.draw_marker(), document=document, direct_to=account),
                    "queued",
                )

    def _add(self, message: Message, state: OutboxState) -> None:
        # A draft that was printed earlier gives way to its final form, which has the same marker.
        self.discard(message.marker)
        self._file.outbox.append(
            OutboxItem(message=message, state=state, published=self._published_round)
        )

    # Sending. A message is named by its marker, and may have left the outbox since the caller saw it.

    def dismiss(self, marker: str) -> None:
        """The GM will not paste this message, so it is not given to them again."""
        if any(message.marker == marker for message in self.printed()):
            self.discard(marker)
        self._file.last_output = tuple(
            message for message in self._file.last_output if message.marker != marker
        )

    def queue_printed(self) -> None:
        """Post what was printed for pasting and has not shown up. A draft is left to `publish`.

        A print that a later version has replaced, or that the GM has undone, is never posted.
        """
        game = self._game
        for message in self.printed():
            is_void = message.marker in (*game.earlier_markers, *game.undone_drafts)
            is_the_draft = game.drafted and message.marker == game.marker
            if not (message.kind == "result" and (is_the_draft or is_void)):
                self._move(message.marker, "queued")

    def replace_with_parts(
        self, marker: str, parts: Sequence[Message], whole: Document | None
    ) -> None:
        """Put the posts that a queued message makes in its place, and in that of its earlier parts."""
        item = self.find(marker)
        if item is None or item.state != "queued":
            return
        new = [OutboxItem(message=part, state="queued", split=True) for part in parts]
        new[0] = structs.replace(new[0], whole=whole)
        place = self.items.index(item)
        rest = self.items[place + 1 :]
        if item.whole is not None:
            rest = [each for each in rest if each.message_id != item.message_id]
        self._file.outbox = [*self.items[:place], *new, *rest]

    def begin_sending(self, marker: str, now: float) -> bool:
        """Tells whether the message is still to be sent. Commit this first, so that a crash leaves it in doubt."""
        item = self.find(marker)
        if item is None or item.state != "queued":
            return False
        self._move(marker, "sending", tried=now)
        return True

    def leave_in_doubt(self, marker: str, now: float) -> None:
        """An attempt ended without an answer. The wait for the post to show up counts from now."""
        if item := self.find(marker):
            self._move(marker, item.state, tried=now)

    def queue_again(self, marker: str) -> None:
        """The message is certainly not at the venue."""
        self._move(marker, "queued")
        item, pasted = self.find(marker), {sighting.marker for sighting in self._file.sightings}
        last_result = self._game.result_markers
        if item and item.message_id in last_result and not pasted.isdisjoint(last_result):
            self.drop_unstarted_result(item.message.round)

    def await_approval(self, marker: str) -> None:
        self._move(marker, "awaiting approval")

    def _move(self, marker: str, state: OutboxState, tried: float | None = None) -> None:
        for place, item in enumerate(self.items):
            if item.message.marker == marker:
                assert state in (item.state, *_NEXT_STATES[item.state]), (item.state, state)
                self._file.outbox[place] = structs.replace(
                    item, state=state, tried=tried or item.tried
                )
                return

    # Messages going out

    def mark_sent(self, marker: str) -> None:
        if item := self.find(marker):
            self._remember(structs.replace(item.message, marker=item.message_id), "sent")
            self._file.outbox.remove(item)

    def discard(self, marker: str) -> None:
        self._file.outbox = [item for item in self.items if item.message.marker != marker]

    def withdraw(self) -> bool:
        """Leave the next message, with all its parts, for the GM to paste. Tells whether one was still queued."""
        first = self.next_to_send(urgent_only=True)
        if first is None or first.state != "queued":
            return False
        self._remember(structs.replace(first.message, marker=first.message_id), "printed")
        self._file.outbox = [item for item in self.items if item.message_id != first.message_id]
        return True

    def remove_posted(self, markers: set[str]) -> None:
        """Take out the messages with these markers, which stand in the bot's or a GM's posts."""
        # A message that the GM pasted in parts of their own is the GM's to finish.
        seen = markers | set(map(without_part, markers))
        for item in [item for item in self.items if item.message.marker in seen]:
            if item.state == "printed":
                self.discard(item.message.marker)
            else:
                self.mark_sent(item.message.marker)

    def drop_unstarted_result(self, round: int) -> None:
        """The GM has pasted that round. A result of which the bot has posted a part is still finished."""
        parts = [
            item for item in self.items if (item.kind, item.message.round) == ("result", round)
        ]
        unstarted = [item for item in parts if item.whole or not item.split]
        ids = {item.message_id for item in unstarted if item.state in ("printed", "queued")}
        self._file.outbox = [item for item in self.items if item.message_id not in ids]

    def drop_printed_corrections(self, round: int) -> None:
        """The GM has pasted the latest version of that round in their place."""
        for item in self.corrections_of(round):
            if item.state == "printed":
                self.discard(item.message.marker)

    @property
    def _published_round(self) -> int:
        game = self._game
        return game.state.round - 1 if lifecycle.awaits_result(game.stage) else game.state.round

    def _drop_superseded(self, new_results: set[str]) -> None:
        def is_superseded(item: OutboxItem) -> bool:
            if item.state == "printed":
                # By now a printed result was pasted, replaced or taken back. A correction that the GM never pasted
                # is given up once the game has gone on without it.
                has_gone_on = max(item.message.round, item.published) < self._published_round
                return item.kind in ("result", "status") or has_gone_on
            goes_stale = item.state == "awaiting approval" or (item.state, item.kind) == (
                "queued",
                "reminder",
            )
            return goes_stale and bool(new_results - {item.message_id})

        self._file.outbox = [item for item in self.items if not is_superseded(item)]

    def _remember(self, message: Message, how: Literal["printed", "sent"]) -> None:
        if not message.revision:
            return
        version = RoundVersion(
            round=message.round, revision=message.revision, marker=message.marker, how=how
        )
        if version not in self._file.versions:
            self._file.versions = [*self._file.versions, version][-_VERSIONS_KEPT:]


def receipt(
    game: SavedGame,
    post: str,
    about: str,
    document: Document,
    *,
    direct_to: str = "",
    picture: bytes = b"",
) -> Message:
    """A quiet reply to a post. The same thing about the same post has the same marker, so it is never posted twice."""
    marker = f"rtd-{derive(game.secret, f'receipt {post} {about}')[:16]}-1"
    return Message(
        kind="receipt",
        marker=marker,
        document=document,
        quiet=True,
        reply_to=post,
        direct_to=direct_to,
        picture=picture,
    )


def accounts_of(state: State, names: Iterable[str]) -> tuple[str, ...]:
    """The players of these characters."""
    players = (state.characters[name].player for name in names if name in state.characters)
    return tuple(dict.fromkeys(player for player in players if player))


def _since_the_last_result(messages: Sequence[Message]) -> list[Message]:
    """Of several rounds played in one go, only the last is shown."""
    results = [n for n, message in enumerate(messages) if message.kind == "result"]
    return list(messages[results[-1] :] if len(results) > 1 else messages)


def _with_mentions(message: Message, rounds: Rounds) -> Message:
    """In a chat room, the latest result notifies the players whom the next round waits for."""
    game = rounds.game
    if message.kind != "result" or message.round != game.state.round or not game.venue.chat:
        return message
    events = rounds.last().record.events
    awaited = (name for event in events if isinstance(event, Attendance) for name in event.awaited)
    return structs.replace(message, mentions=accounts_of(game.state, awaited))
