"""Short strings that change when the game does. A front keeps them, to tell later that its page is out of date."""

import hashlib

from rtd_bot.model.statements import Command
from rtd_bot.play import open_round
from rtd_bot.play.saved_game import InboxPost, SavedGame
from rtd_bot.play.segments import Segment
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.store.schema import GameFile


def phase(update: Update) -> str:
    """Changes when a round is rolled, rerolled, published or taken back."""
    return _phase(update.game_file)


def was_published_since(earlier_phase: str, update: Update) -> bool:
    """Whether that was the phase of a draft, which has since been published as it was."""
    game = update.game
    return not game.drafted and earlier_phase == _phase_as(game, "draft")


def actions(update: Update) -> str:
    """Changes when a player declares, edits or withdraws an action."""
    orders = filter(open_round.is_action, open_round.derive(update.game).orders)
    return digest([(order.account, order.what.text) for order in orders])


def pulse(update: Update) -> str:
    """Changes with the phase, with each new post or command, and when a post has gone out."""
    return _pulse(update.game_file)


def posts(update: Update) -> set[tuple[str, int, bool]]:
    """An entry for each public post but the bot's own messages. It changes when the post does."""
    public = (entry for entry in update.game.inbox if not entry.private)
    written = (entry for entry in public if not Segment(entry, 0, entry.size).markers)
    return {(entry.post.id, entry.seen, entry.deleted) for entry in written}


def stored_pulse(session: GameSession) -> str:
    """The pulse of the stored game. It is cheap enough to ask for every few seconds."""
    _, game_file = session.stored()
    return _pulse(game_file)


def _phase(game_file: GameFile) -> str:
    game = game_file.game
    return _phase_as(game, "draft" if game.drafted else "open")


def _phase_as(game: SavedGame, stage: str) -> str:
    return f"{game.state.round}-{game.seeds}-{stage}"


def _pulse(game_file: GameFile) -> str:
    # Narration is left out, or a page would go stale as the GM types in it.
    inbox = [entry for entry in game_file.game.inbox if not _only_narrates(entry)]
    posts = [(entry.post.id, entry.seen, entry.size, entry.deleted) for entry in inbox]
    # So is the printed draft, of which a bracket makes a new version.
    outbox = [
        item.state for item in game_file.outbox if item.kind != "receipt" and not item.message.draft
    ]
    return digest([_phase(game_file), posts, outbox])


def _only_narrates(entry: InboxPost) -> bool:
    if not entry.private:
        return False
    return all(isinstance(each, Command) and each.verb == "narrate" for each in entry.statements)


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
