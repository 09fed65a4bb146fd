"""Setting a round up: applications and the GM's commands take effect in the order written, before any action."""

from collections.abc import Sequence

from rtd_bot.english import brief
from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.statements import Action, Bracket, Command, Mistake, Presence, Roster
from rtd_bot.rules.authority import may_book, why_forbidden
from rtd_bot.rules.bookkeeping.booking import book
from rtd_bot.rules.commands.base import COMMANDS, run_command
from rtd_bot.rules.commands.rooms import place_by_roster
from rtd_bot.rules.commands.usual_words import in_usual_words
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import mark_away
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.joining import Joining
from rtd_bot.rules.round.sheet_changes import changes_explained
from rtd_bot.rules.world.secrets import fit_to_post


def set_up(game: RoundContext, orders: Sequence[Order]) -> None:
    state = game.state
    for order in orders:
        # A command from the console bears no display name, even if it is given openly.
        is_posted = not order.private and order.origin != "console"
        if order.account and order.author and is_posted:
            state.accounts[order.account] = order.author
    # Any post brings a player back from being away, except the one in which they take their leave.
    leaving = {
        order.post
        for order in orders
        if isinstance(order.what, Action) and order.what.verb == "away"
    }
    actions = (order.what for order in orders if isinstance(order.what, Action))
    game.struck_at = list(dict.fromkeys(filter(None, map(_struck_at, actions))))
    joining = Joining(game, orders)
    joining.begin()
    for order in orders:
        what = order.what
        if order.account in state.banned and order.origin != "console":
            continue
        joining.read(order)
        if isinstance(what, Action) and what.verb in ("away", "back"):
            mark_away(game, order.account, away=what.verb == "away")
        elif isinstance(what, Presence | Action):
            if order.post not in leaving and not order.late:
                mark_away(game, order.account, away=False)
        elif isinstance(what, Bracket):
            if may_book(state, order):
                book(game, order, what)
        elif not comes_after(order):
            carry_out(game, order)
    joining.finish()


def _struck_at(action: Action) -> str:
    """An item or a skill may strike too."""
    if action.verb == "use":
        return action.target
    return action.object if action.verb == "attack" else ""


def comes_after(order: Order) -> bool:
    """Whether it waits until the round's actions are done."""
    spec = COMMANDS.get(order.what.verb) if isinstance(order.what, Command) else None
    # A command such as `narrate` or `roll` does the same whenever it is given, so it need not wait.
    return order.after and not (spec and spec.timeless)


def carry_out(game: RoundContext, order: Order) -> None:
    """Whatever is wrong with an order becomes a notice, and it changes nothing."""
    what, events_before = order.what, len(game.log.entries)
    forbidden = why_forbidden(game.state, order)
    try:
        with game.log.under(secret=order.private), changes_explained(game):
            if forbidden:
                raise Refused(forbidden)
            if isinstance(what, Mistake):
                raise Refused(what.message)
            if isinstance(what, Command):
                run_command(game, order, in_usual_words(game, what))
            elif isinstance(what, Roster):
                place_by_roster(game, order, what)
            game.settle()
    except Refused as refusal:
        del game.log.entries[events_before:]
        why = refusal.why
        if isinstance(what, Command) and not forbidden:
            why = fit_to_post(game.state, order, why)
        if isinstance(what, Command) and what.text:
            why = note("command_changed_nothing", command=brief(what.text, 80), why=why)
        game.log.notice(order, why)
