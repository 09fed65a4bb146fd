"""What players have posted, edited or deleted since a draft was rolled."""

from typing import Literal, NamedTuple

from rtd_bot.markup.spans import Spans, text_of
from rtd_bot.model.statements import LeftOut, Presence
from rtd_bot.play.open_round import derive
from rtd_bot.play.saved_game import InboxPost, SavedGame
from rtd_bot.referee.session import Update
from rtd_bot.referee.views.fingerprints import digest
from rtd_bot.report.sections import attendance


class LatePost(NamedTuple):
    author: str
    change: Literal["posted", "edited", "deleted"]
    spans: Spans
    bears_on_the_round: bool = True
    """False for mere talk by someone whom the draft does not miss."""


def late_posts(update: Update) -> list[LatePost]:
    game = update.game
    if not game.drafted:
        return []
    missing = attendance(update.rounds.last().record.events).missing
    missed = {who.player for name, who in game.state.characters.items() if name in missing}
    late = [changed for entry in game.inbox if (changed := _changed(game, entry))]
    for parsed in derive(game).segments:
        entry = parsed.segment.entry
        if entry.private or entry.post.author_id in (*game.state.gms, game.own):
            continue
        only_talks = all(isinstance(order.what, Presence | LeftOut) for order in parsed.orders)
        bears = entry.post.author_id in missed or not only_talks
        late.append(LatePost(_name(game, entry), "posted", parsed.segment.spans, bears))
    return late


def fingerprint(update: Update) -> str:
    """Changes with anything that the GM should see before the draft goes out."""
    posts = (each for each in late_posts(update) if each.bears_on_the_round)
    return digest([(each.author, each.change, text_of(each.spans)) for each in posts])


def _changed(game: SavedGame, entry: InboxPost) -> LatePost | None:
    if entry.deleted and entry.played_before < entry.played:
        return LatePost(_name(game, entry), "deleted", entry.post.spans)
    if entry.altered:
        return LatePost(_name(game, entry), "edited", entry.post.spans)
    return None


def _name(game: SavedGame, entry: InboxPost) -> str:
    """The author, with the characters that they play."""
    post, characters = entry.post, game.state.characters.values()
    played = [
        who.name for who in characters if who.player == post.author_id and who.state != "slain"
    ]
    return f"{post.author} ({', '.join(played)})" if played else post.author
