"""Choosing a game, or opening a new one."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.feedback import Feedback, WrongFields
from rtd_bot.desk.game_session import DeskGame
from rtd_bot.desk.routes.world import load_ready_world
from rtd_bot.desk.state import the_desk
from rtd_bot.errors import BotError
from rtd_bot.referee.jobs.guess import UnknownBoard, agree, show_guess
from rtd_bot.referee.jobs.guess_anew import read_without_selectors
from rtd_bot.referee.jobs.keep_pages import HandedInPage, keep_pages, without_paths
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.private.controls import batch_of, command_of
from rtd_bot.referee.session import GameSession, GmUnknown
from rtd_bot.referee.views.stored_games import stored_games

routes = Blueprint("start", __name__)

_SENT_AGAIN = ("gm", "rules", "style", "world", "anyway", "guess anew")
_NAME_THE_GM = (
    "The thread's first post is not among these pages, so the bot cannot tell who the GM is. "
    "Name the GM here, or choose the first page too."
)


@routes.get("/")
def home() -> str | Response:
    game = the_desk().first_game
    return _go_to(game) if game else games()


@routes.get("/games")
def games() -> str:
    desk = the_desk()
    unopened = "" if desk.first_game else desk.first_source
    return render_template(
        "start.html", stored=stored_games(), source=unopened, unattended=desk.unattended
    )


@routes.post("/games")
def open_game() -> str | Response:
    """The round's page sends this too, with `game_id`, to add saved pages."""
    form, pages = request.form, _uploads()
    if not (pages or _source_typed()):
        why = "Give a thread's address or a file's path, or choose saved pages."
        raise WrongFields({"source": why})
    if form.get("world") and form.get("rules") == "email dungeon":
        raise WrongFields({"world": "This world is for Roll to Dodge."})
    try:
        return _open_pages(pages) if pages else _open_or_show_guess(_source_typed())
    except GmUnknown as error:
        raise WrongFields({"gm": _NAME_THE_GM}) from error
    except BotError as error:
        raise WrongFields(
            {"pages" if pages else "source": without_paths(for_the_desk(error))}
        ) from error


def _open_pages(pages: list[HandedInPage]) -> str | Response:
    game_id = request.form.get("game_id")
    folder, notes = keep_pages(pages, the_desk().game(game_id).session if game_id else None)
    return _open_or_show_guess(str(folder), notes)


def _open_or_show_guess(source: str, notes: Sequence[str] = ()) -> str | Response:
    """The page with a guess sends the same form again, with the guess that was `agreed` to."""
    try:
        if "guess anew" in request.form:
            read_without_selectors(source)
        return _open(source, notes)
    except UnknownBoard as unknown:
        session = GameSession(source)
        guess = show_guess(session, unknown)
    if request.form.get("agreed") == guess.fingerprint:
        agree(session, guess)
        return _open(source, notes)
    answers = {name: request.form[name] for name in _SENT_AGAIN if name in request.form}
    problems = [without_paths(problem) for problem in guess.thread.problems]
    return render_template(
        "guessed.html", guess=guess, problems=problems, answers=answers | {"source": source}
    )


def _open(source: str, notes: Sequence[str]) -> Response:
    form = request.form
    gm = form.get("gm", "").strip()
    game = the_desk().open(source, [gm] if gm else [], _answers(), anyway="anyway" in form)
    game.feedback.add(*(Feedback("note", note) for note in notes))
    if form.get("world"):
        load_ready_world(game)
    return _go_to(game)


def _answers() -> Batch:
    """What the GM has chosen for a new game. It governs every post from the start."""
    form = request.form
    return batch_of(
        [command_of(verb, detail=form[verb]) for verb in ("rules", "style") if form.get(verb)]
    )


def _source_typed() -> str:
    # Windows copies a path with quotation marks around it.
    return request.form.get("source", "").strip().strip('"')


def _uploads() -> list[HandedInPage]:
    """setup.js adds when each was saved, in milliseconds."""
    times = request.form.getlist("saved at", int)
    seconds = {place: time / 1000 for place, time in enumerate(times)}
    return [
        HandedInPage(file.filename, file.read(), seconds.get(place))
        for place, file in enumerate(request.files.getlist("pages"))
        if file.filename
    ]


def _go_to(game: DeskGame) -> Response:
    page = "takeover.guess" if game.takeover else "pages.round"
    return redirect(url_for(page, game_id=game.id), 303)
