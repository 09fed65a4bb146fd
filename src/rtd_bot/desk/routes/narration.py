"""Saves a draft's narration as it is typed."""

from flask import Blueprint, render_template, request

from rtd_bot.desk.state import the_desk
from rtd_bot.errors import BotError
from rtd_bot.markup.limits import TooMuch
from rtd_bot.markup.narration import read_narration
from rtd_bot.referee.jobs import interactive
from rtd_bot.referee.views import fingerprints
from rtd_bot.referee.views.outgoing import draft_post, posting_options
from rtd_bot.referee.views.passage_notes import passage_notes
from rtd_bot.report.passages import narration_of

routes = Blueprint("narration", __name__, url_prefix="/games/<game_id>")


@routes.post("/narration")
def save(game_id: str) -> str | tuple[str, int]:
    """Save one passage, and answer with what it books and with the new preview."""
    game, form = the_desk().game(game_id), request.form
    subject, words = form["subject"], _as_saved(form["words"])
    try:
        read_narration(words)
    except TooMuch as error:
        raise BotError("It is too long, or too deeply quoted, for a post.") from error
    try:
        interactive.narrate(game.offline(), form["marker"], subject, words, _is_known_to_the_tab)
    except interactive.NarratedElsewhere as conflict:
        version = fingerprints.digest(conflict.standing)
        return render_template("conflict.html", words=conflict.standing, version=version), 409
    update = game.look()
    saved = narration_of(update.rounds.last().record).get(subject, "")
    return render_template(
        "saved.html",
        version=fingerprints.digest(saved),
        notes=passage_notes(game.session, update),
        post=draft_post(game.session, update),
        posting=posting_options(game.session, update),
    )


def _as_saved(words: str) -> str:
    return words.replace("\r\n", "\n").strip()


def _is_known_to_the_tab(standing: str) -> bool:
    """Whether the tab has shown these words, or has sent them itself and missed the answer."""
    form = request.form
    was_sent = standing in map(_as_saved, form.getlist("sent"))
    return was_sent or form["version"] == fingerprints.digest(standing)
