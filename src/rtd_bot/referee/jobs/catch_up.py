"""What `resolve` and `draft` share: run the GM's tags, and then roll the open round if that is called for."""

from collections.abc import Sequence
from typing import Literal

from rtd_bot.errors import BotError
from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.statements import Command
from rtd_bot.play import control_commands, lifecycle, open_round, wrong_commands
from rtd_bot.play.lifecycle import ByJob, Release
from rtd_bot.play.open_round import digest, is_action, is_unmarked
from rtd_bot.play.pending_commands import PendingCommand, play_goes_on_after
from rtd_bot.play.saved_game import SavedGame
from rtd_bot.play.status import note_on_strangers
from rtd_bot.referee.session import Update
from rtd_bot.report.wording import word
from rtd_bot.rules import set_up


def catch_up(update: Update, release: Release, *, anyway: bool) -> None:
    """`release` is what to do with the last round that this rolls. Any before it are published."""
    game, rounds = update.game, update.rounds
    round_before, had_draft = game.state.round, game.drafted
    post_unsent = bool(update.outbox.unsent("result", "correction", "undo"))
    if anyway:
        game.accepted_gap = update.unread_reason

    def at_resolve(resolve: PendingCommand) -> Release | Literal["stop"]:
        is_a_draft = release in ("draft", "hold")
        return "publish" if is_a_draft and play_goes_on_after(game, resolve) else release

    if control_commands.run(rounds, update.unread_reason, at_resolve):
        raise blocked_error(update)
    if not anyway and (wrong := wrong_commands.stopping_the_roll(game)):
        raise BotError(f"{word(wrong)} To roll without it, use `rtd-bot resolve SOURCE --anyway`.")
    orders = open_round.derive(game).orders
    actions = _actions_among(game, orders)
    if anyway or not rounds.roll_was_stopped:
        _roll_if_called_for(update, release, orders, actions, post_unsent=post_unsent)

    if rounds.has_said("result") and game.last:
        update.notes += note_on_strangers(game.state, rounds.last().record.orders)
        if had_draft and game.state.round == round_before and actions:
            update.notes.append(note("draft_took_late_posts", round=round_before))
    elif not actions and not rounds.messages:
        update.notes += note_on_strangers(set_up(game.state, orders), orders)
    if game.state.round > round_before + 1:
        update.notes.append(
            note("played_several_rounds", first=round_before + 1, last=game.state.round)
        )


def _roll_if_called_for(
    update: Update,
    release: Release,
    orders: Sequence[Order],
    actions: Sequence[Order],
    *,
    post_unsent: bool,
) -> None:
    game, rounds = update.game, update.rounds
    commands = digest([order for order in orders if isinstance(order.what, Command)])
    request = ByJob(
        wants_draft=release in ("draft", "hold"),
        plays_to_the_end=game.venue.played_from_start,
        tags_rolled=rounds.has_said("result"),
        tags_undid=rounds.has_said("undo"),
        tags_answered=bool(rounds.messages),
        post_unsent=post_unsent,
        actions=bool(actions),
        timely_actions=any(not order.late for order in actions),
        new_commands=commands not in ("", game.idle_orders),
        unchanged=digest(orders) == game.idle_orders,
        draft_edited=_was_edited(game),
        seed_is_public=game.exposed,
    )
    match lifecycle.decide(game.stage, request, blocked=bool(update.blocked)):
        case "roll":
            rounds.close(release)
            game.idle_orders = ""
        case "blocked":
            raise blocked_error(update)
        case "just undone":
            game.idle_orders = digest(orders)
            update.notes.append(note("open_again", round=game.state.round + 1))
        case "still undone":
            update.notes.append(note("waits_for_resolve", round=game.state.round + 1))
        case "already rolled":
            game.idle_orders = commands
            if actions and game.drafted:
                update.notes.append(note("actions_after_resolve"))
        case "post unsent":
            update.notes.append(note("last_post_unsent"))
        case "seed is public":
            update.notes.append(note("seed_is_public", round=game.state.round))
        case "nothing to roll":
            if request.tags_answered and not game.drafted:
                game.idle_orders = commands


def _actions_among(game: SavedGame, orders: Sequence[Order]) -> list[Order]:
    """Less the unmarked words of onlookers, whose chatter must not bring a roll about."""
    actions = [order for order in orders if is_action(order)]
    if not any(map(is_unmarked, actions)):
        return actions
    players = {who.player for who in set_up(game.state, orders).characters.values()}
    return [order for order in actions if order.account in players or not is_unmarked(order)]


def _was_edited(game: SavedGame) -> bool:
    """Whether a post of the last round has been altered or deleted."""
    return any(
        entry.altered or (entry.deleted and entry.played_before < entry.played)
        for entry in game.inbox
    )


def blocked_error(update: Update) -> BotError:
    return BotError(f"The round is held. {update.blocked}").advising(
        "To roll all the same, use `rtd-bot resolve SOURCE --anyway`."
    )
