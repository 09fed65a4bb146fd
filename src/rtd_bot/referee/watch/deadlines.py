"""When a round is due to close by itself, and when the table is reminded. The clock comes in as a number."""

from collections.abc import Sequence
from typing import NamedTuple

from rtd_bot.model.events import Acted, Attendance
from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.settings import Settings
from rtd_bot.model.state import State
from rtd_bot.play import lifecycle, wrong_commands
from rtd_bot.play.open_round import digest, is_action, is_unmarked
from rtd_bot.referee.outbox.queue import Outbox, accounts_of
from rtd_bot.referee.watch import lost_time
from rtd_bot.report.messages import plain, reminder
from rtd_bot.report.wording import word
from rtd_bot.rules import Plan
from rtd_bot.store.schema import GameFile, Timing

_NEVER = float("inf")


class Due(NamedTuple):
    close: float = _NEVER
    remind: float = _NEVER


def keep_time(
    game_file: GameFile,
    orders: Sequence[Order],
    plan: Plan,
    now: float,
    *,
    clock_jumped: bool = False,
) -> Due:
    """Note what has changed in the open round, and queue the countdown or the reminder if its time has come."""
    game, settings = game_file.game, plan.state.settings
    if game_file.timing.round != game.state.round + 1:
        game_file.timing = Timing(round=game.state.round + 1)
    timing = game_file.timing
    lost_time.allow_for_a_clock_set_back(timing, now)
    actions = digest(_actions_that_count(orders, plan))
    if actions != timing.actions:
        timing.actions, timing.acted = actions, now

    if (
        lifecycle.awaits_gm(game.stage)
        or Outbox(game_file).is_posting_a_result()
        or plan.state.paused
        or wrong_commands.stopping_the_roll(game)
    ):
        timing.opened, timing.seen, timing.counting = 0, 0, False
        return Due()
    _start_clock(timing, settings.deadline or 0, now)
    attendance = next(
        (event for event in plan.events if isinstance(event, Attendance)), Attendance()
    )
    notice = _notice_owed(timing, settings, attendance)
    # Those who are missing hear at once of a deadline that is put off, if they should have been reminded by now.
    is_time_to_remind = notice > 0 and now >= _deadline(timing) - notice
    if attendance.missing:
        is_stuck = bool(Outbox(game_file).unsent("reminder"))
        lost_time.give_back(
            timing, now, notice=notice, reminder_is_stuck=is_stuck, clock_jumped=clock_jumped
        )
    lost_time.note_read(timing, now)

    deadline = _deadline(timing)
    close = _closing_time(game_file, settings, attendance, deadline)
    _count_down(game_file, attendance, close, now)
    if not notice or now >= deadline:
        return Due(close)
    if not is_time_to_remind:
        return Due(close, remind=deadline - notice)
    _remind(game_file, plan.state, attendance, deadline, now)
    return Due(close)


def _actions_that_count(orders: Sequence[Order], plan: Plan) -> list[Order]:
    """Unmarked words that the rules pass over are talk, and must not put the roll off."""
    counted = {event.post for event in plan.events if isinstance(event, Acted)}
    return [
        order
        for order in orders
        if is_action(order) and (order.post in counted or not is_unmarked(order))
    ]


def _start_clock(timing: Timing, deadline: int, now: float) -> None:
    """The deadline runs from when the round opens, and afresh from when the GM changes it."""
    if timing.opened and timing.deadline == deadline:
        return
    timing.opened = timing.opened or now
    timing.started, timing.deadline, timing.seen = now, deadline, 0
    if deadline:
        timing.reminded = False


def _deadline(timing: Timing) -> float:
    return timing.started + timing.deadline if timing.deadline else _NEVER


def _notice_owed(timing: Timing, settings: Settings, attendance: Attendance) -> float:
    """How long before the deadline the round's one reminder is due. It is 0 if there is none to give."""
    if timing.reminded or not attendance.missing or settings.remind == 0:
        return 0
    if settings.remind and settings.remind < timing.deadline:
        return settings.remind
    return timing.deadline / 4


def _closing_time(
    game_file: GameFile, settings: Settings, attendance: Attendance, deadline: float
) -> float:
    if settings.waits_for_gm or not attendance.acted:
        return _NEVER
    # A player who is the round's GM closes it, but cannot hold it past the deadline.
    is_being_judged = (
        settings.gm_less and settings.close == "usual" and game_file.game.state.round_gm
    )
    if is_being_judged and not attendance.missing:
        return deadline
    if not attendance.missing:
        grace = game_file.game.venue.grace if settings.grace is None else settings.grace
        last_change = max(game_file.timing.acted, game_file.timing.opened)
        return min(last_change + grace, deadline)
    acted, missing = len(attendance.acted), len(attendance.missing)
    has_quorum = 100 * acted >= settings.quorum * (acted + missing)
    return deadline if has_quorum else _NEVER


def _count_down(game_file: GameFile, attendance: Attendance, close: float, now: float) -> None:
    """Tell a chat room, once, that everyone has acted and the roll is near."""
    timing = game_file.timing
    counting = not attendance.missing and close < _NEVER
    if counting and not timing.counting and now < close and game_file.game.venue.chat:
        Outbox(game_file).say(plain(countdown(timing.round, close, now)))
    timing.counting = counting


def countdown(round: int, close: float, now: float) -> str:
    return word(note("countdown_to_roll", round=round, seconds=_seconds_until(close, now)))


def _remind(
    game_file: GameFile, state: State, attendance: Attendance, deadline: float, now: float
) -> None:
    timing = game_file.timing
    time_left = word(note("due_after_this_post", seconds=_seconds_until(deadline, now)))
    document = reminder(timing.round, attendance.missing, time_left, state)
    Outbox(game_file).say(
        document, kind="reminder", mentions=accounts_of(state, attendance.missing)
    )
    timing.reminded = True


def _seconds_until(time: float, now: float) -> int:
    return max(round(time - now), 1)
