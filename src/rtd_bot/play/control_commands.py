"""Runs the control commands of the open round in the order written, each once: resolve, publish, undo, override..."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import structs

from rtd_bot.markup.spans import text_of
from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.statements import Command
from rtd_bot.play import command_log, lifecycle, wrong_commands
from rtd_bot.play.lifecycle import ByTag, Decision, Release, Trigger
from rtd_bot.play.open_round import derive, is_action, order_for
from rtd_bot.play.pending_commands import (
    InboxPlace,
    PendingCommand,
    Publication,
    another_resolve_follows,
    everything_pending,
    pending_commands,
)
from rtd_bot.play.rounds import Rounds
from rtd_bot.play.saved_game import InboxPost, SavedGame
from rtd_bot.play.status import status_for_a_phone, status_of
from rtd_bot.report.messages import plain
from rtd_bot.report.wording import word
from rtd_bot.rules import Refused
from rtd_bot.rules.authority import CORRECTING_VERBS

AtResolve = Callable[[PendingCommand], Release | Literal["stop"]]
"""Is asked at each `resolve` what to do with the round, or whether to leave it unrolled."""

_CHANGE_THE_LAST_ROUND = (*CORRECTING_VERBS, *command_log.DRAFT_VERBS)


def run(
    rounds: Rounds, unread_reason: str = "", at_resolve: AtResolve = lambda resolve: "publish"
) -> bool:
    """Run every new command. Tells whether a `resolve` is left waiting, because it is blocked or was stopped."""
    game = rounds.game
    while pending := next(everything_pending(game), None):
        if isinstance(pending, Publication):
            _mark_published(game, pending.trigger, pending.place)
            continue
        if not pending.resolves:
            _run_one(rounds, pending)
            continue
        release = at_resolve(pending)
        if release == "stop":
            return True
        if pending.resolves_anyway:
            game.accepted_gap = unread_reason
        if release == "publish unless wrong" and not _may_be_held(game, pending):
            release = "publish"
        # A GM who asks in person for a draft has the last result before them, and means another round.
        asks_for_a_draft = release == "hold" and pending.segment.entry.origin == "console"
        request = ByTag(repeats_itself=not asks_for_a_draft and _repeats_itself(game, pending))
        decision = lifecycle.decide(game.stage, request, blocked=game.is_blocked_by(unread_reason))
        if decision != "blocked":
            _resolve(rounds, pending, decision, release)
        elif not _get_past_block(rounds):
            return True
    return False


def _may_be_held(game: SavedGame, resolve: PendingCommand) -> bool:
    """A later `resolve` would roll the next round's posts into a held one."""
    return not (resolve.resolves_anyway or another_resolve_follows(game, resolve))


def publish_as_seen(rounds: Rounds, post_id: str, marker: str) -> None:
    """The last result stands in this post, which may be an old one, or lie before the inbox."""
    game = rounds.game
    place = _place_of(game, post_id, marker)
    in_its_turn = next(
        (each for each in everything_pending(game) if isinstance(each, Publication)), None
    )
    if in_its_turn and in_its_turn.place <= place:
        if not game.drafted:
            return  # No `resolve` can change a final result, so `run` may come to it in the order written.
        place = in_its_turn.place
    if game.drafted:
        _run_on_the_draft(rounds, place)
        rounds.drop_announced_result()
    _mark_published(game, "appear", place)


def _run_on_the_draft(rounds: Rounds, published_at: InboxPlace) -> None:
    """Commands written before the draft was pasted are about the draft. But its seed is public, so none rolls it."""
    while pending := next(pending_commands(rounds.game), None):
        if pending.place >= published_at or (pending.allowed and pending.command.verb == "undo"):
            return
        if pending.allowed and pending.command.verb in ("resolve", "publish"):
            command_log.log(pending.segment.entry, pending.command)
        else:
            _run_one(rounds, pending)


def _place_of(game: SavedGame, post_id: str, marker: str) -> InboxPlace:
    """The start of the post, or of the reply in it that has the marker."""
    for index, entry in enumerate(game.inbox):
        if entry.post.id == post_id:
            found = text_of(entry.post.spans).find(marker)
            starts = [start for start in (*entry.post.merges, entry.played) if start <= found]
            return InboxPlace(index, max(starts, default=0))
    return InboxPlace(0, 0)


def _get_past_block(rounds: Rounds) -> bool:
    """All that follows a blocked `resolve` waits with it, but for `status` and `resolve: anyway`.

    Tells whether there was one of those.
    """
    blocked: list[PendingCommand] = []
    for pending in pending_commands(rounds.game):
        if pending.resolves_anyway:
            # It takes the place of the blocked ones, so that one round is rolled.
            for each in blocked:
                command_log.log(each.segment.entry, each.command)
            return True
        if pending.allowed and pending.command.verb == "status":
            _run_one(rounds, pending)
            return True
        if pending.resolves:
            blocked.append(pending)
    return False


def _resolve(rounds: Rounds, pending: PendingCommand, decision: Decision, release: Release) -> None:
    game, entry, command = rounds.game, pending.segment.entry, pending.command
    game.tick()
    if _has_arguments(command) and not pending.resolves_anyway:
        _log_failure(pending, command, note("takes_no_arguments", verb=command.verb))
    elif decision != "roll":
        _log_failure(pending, command, note("result_was_on_its_way", round=game.state.round))
    elif wrong := _wrong_commands_beside(rounds, pending):
        _stop_the_roll(rounds, pending, wrong)
    else:
        # Logged first, since a draft reads its earlier posts again.
        command_log.log(entry, command)
        try:
            rounds.close(release, pending.entry_index, pending.end)
        except Refused as refusal:  # The store has lost the draft's record.
            entry.attempts = entry.attempts[:-1]
            _log_failure(pending, command, refusal.why)


def _wrong_commands_beside(rounds: Rounds, resolve: PendingCommand) -> list[Note]:
    entry = resolve.segment.entry
    # A transcript must always replay the same, and a private batch is refused whole by checks of its own.
    if resolve.resolves_anyway or rounds.game.venue.played_from_start or entry.origin == "console":
        return []
    try:
        return wrong_commands.beside(rounds, resolve)
    except Refused:
        return []  # The store has lost the draft's record, and the roll will say so.


def _stop_the_roll(rounds: Rounds, resolve: PendingCommand, wrong: list[Note]) -> None:
    entry = resolve.segment.entry
    report = note("wrong_commands_stop_the_roll", problems=wrong, in_a_post=not entry.private)
    command_log.log_until_edited(entry, resolve.command, report)
    rounds.roll_was_stopped = True
    _report_stop(rounds, entry, report)


def _report_stop(rounds: Rounds, entry: InboxPost, report: Note) -> None:
    rounds.notes.append(report)
    # In a chat, a receipt tells of it. On a forum the GM may be reading nothing but the thread.
    if rounds.posted_by == "bot" and not rounds.game.venue.chat:
        rounds.say("note", plain(word(report)), private=entry.private)


def _repeats_itself(game: SavedGame, resolve: PendingCommand) -> bool:
    """Whether a `resolve` only asks again for a result that has not shown up yet."""
    entry = resolve.segment.entry
    # Two in one post are both meant.
    second_in_its_post = entry.played and resolve.segment.start not in entry.post.merges
    if second_in_its_post or not lifecycle.awaits_result(game.stage):
        return False
    orders = derive(game, resolve.entry_index, resolve.end).orders
    return not any(is_action(order) or isinstance(order.what, Command) for order in orders)


def _run_one(rounds: Rounds, pending: PendingCommand) -> None:
    """Run any command but a `resolve` that is allowed, and log the attempt."""
    entry, command = pending.segment.entry, pending.command
    rounds.game.tick()
    if not pending.allowed:
        _refuse_all_forbidden(rounds.game)
    elif command.verb in _CHANGE_THE_LAST_ROUND:
        _correct(rounds, pending)
    else:
        try:
            _run_plain(rounds, pending)
        except Refused as refusal:
            _log_failure(pending, command, refusal.why)
        else:
            command_log.log(entry, command)


def _refuse_all_forbidden(game: SavedGame) -> None:
    """Up to the next thing that can change the game. One at a time, a post full of them would take too long."""
    problems: dict[int, list[tuple[Command, Note]]] = {}
    for pending in everything_pending(game):
        if isinstance(pending, Publication):
            continue
        if pending.allowed:
            break
        problem = note("gm_only_did_nothing", command=pending.command.text)
        problems.setdefault(pending.entry_index, []).append((pending.command, problem))
    for index, refused in problems.items():
        command_log.log_all(game.inbox[index], refused)


def _run_plain(rounds: Rounds, pending: PendingCommand) -> None:
    entry, command = pending.segment.entry, pending.command
    if command.verb == "start":
        raise Refused(note("start_belongs_in_adoption"))
    if _has_arguments(command):
        raise Refused(note("takes_no_arguments", verb=command.verb))
    if command.verb == "publish":
        _refuse_wrong_brackets(rounds, pending)
        rounds.publish()
    elif command.verb == "undo":
        rounds.undo()
    elif entry.private:
        game, is_on_a_phone = rounds.game, entry.origin == "direct message"
        document = status_for_a_phone(game) if is_on_a_phone else status_of(game, private=True)
        rounds.say("status", document, private=True, direct_to=entry.post.author_id)
    else:
        rounds.say("status", status_of(rounds.game, private=False, explained=False))


def _refuse_wrong_brackets(rounds: Rounds, publish: PendingCommand) -> None:
    """Of those that were narrated beside a `publish`, the GM has had no chance to hear."""
    game, segment = rounds.game, publish.segment
    if not game.drafted:
        return
    beside = {segment._replace(start=item.start).id for item in segment.items()}
    notices = (event for event in rounds.last().record.events if isinstance(event, Notice))
    wrong = [
        notice.text
        for notice in notices
        if notice.post in beside and notice.text.code == "bracket_not_booked"
    ]
    if wrong:
        report = note("wrong_brackets_hold_the_draft", problems=wrong)
        _report_stop(rounds, segment.entry, report)
        raise Refused(report)


def _correct(rounds: Rounds, first: PendingCommand) -> None:
    orders = list(_orders_of_one_correction(rounds.game, first))
    for order, problem in zip(orders, rounds.correct(orders), strict=True):
        assert isinstance(order.what, Command)
        if problem:
            _log_failure(first, order.what, problem)
        else:
            command_log.log(first.segment.entry, order.what)


def _orders_of_one_correction(game: SavedGame, first: PendingCommand) -> Iterator[Order]:
    """A command that changes the last round, and those that follow it in its segment."""
    segment = first.segment
    verbs = _CHANGE_THE_LAST_ROUND if game.drafted else CORRECTING_VERBS
    attempts = command_log.attempts(segment.entry, drafted=game.drafted)
    for start, end, command in segment.items():
        if not isinstance(command, Command) or start < first.start or start in attempts:
            continue
        if command.verb in ("resolve", "undo", "publish"):
            return
        if command.verb in verbs:
            # Each is a segment of its own, so that a refusal can be traced to its command.
            order = order_for(segment._replace(start=start, end=end), command)
            yield structs.replace(order, role=first.role)


def _mark_published(game: SavedGame, trigger: Trigger, place: InboxPlace) -> None:
    """Whatever was posted between the roll and this place came too late for the round."""
    game.tick()
    lifecycle.advance(game, trigger)
    for entry in game.inbox[: place.entry_index]:
        entry.late = entry.size
    if place.offset:
        game.inbox[place.entry_index].late = place.offset


def _has_arguments(command: Command) -> bool:
    return bool(command.subjects or command.details)


def _log_failure(pending: PendingCommand, command: Command, why: Note) -> None:
    if isinstance(why, Note) and why.code == "command_changed_nothing":
        problem = why  # The rules have already named the command.
    else:
        problem = note("command_did_nothing", command=command.text, why=why)
    command_log.log(pending.segment.entry, command, problem)
