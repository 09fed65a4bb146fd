"""What the buttons of the round's pages do."""

from collections.abc import Callable

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from rtd_bot.desk.feedback import Feedback
from rtd_bot.desk.game_session import DeskGame
from rtd_bot.desk.staleness import DrawnFrom, Stale
from rtd_bot.desk.state import the_desk
from rtd_bot.english import counted
from rtd_bot.referee.jobs import second_thoughts
from rtd_bot.referee.private.batch import Batch, from_text
from rtd_bot.referee.private.controls import batch_of, command_of, in_the_open
from rtd_bot.referee.views import fingerprints

routes = Blueprint("forms", __name__, url_prefix="/games/<game_id>")

_ROUND_PAGE = "pages.round"
_PAGES_TO_STAY_ON = ("pages.characters", "pages.map", "pages.commands")
"""From any other page a command leads to the round, where a correction waits to be copied."""
_VERBS_THAT_TURN_THE_ROUND = {"resolve", "undo", "publish"}


@routes.post("/command")
def command(game_id: str) -> Response:
    form, batch, drawn_from = request.form, _batch_sent(), _drawn_from()
    page = form.get("page", "")
    if page not in _PAGES_TO_STAY_ON or batch.verbs & _VERBS_THAT_TURN_THE_ROUND:
        page = _ROUND_PAGE
    return _do_job(game_id, lambda game: game.give(batch, drawn_from, post="post" in form), page)


@routes.post("/read")
def read(game_id: str) -> Response:
    def read_and_report(game: DeskGame) -> list[Feedback]:
        known = fingerprints.posts(game.look())
        feedback = game.read()
        if game.read_failure:
            return [*feedback, Feedback("problem", game.read_failure)]
        changed = len(fingerprints.posts(game.look()) - known)
        news = f"{counted(changed, 'new or changed post')}." if changed else "Nothing new."
        return [*feedback, Feedback("done", news)]

    return _do_job(game_id, read_and_report)


@routes.post("/recheck")
def recheck(game_id: str) -> Response:
    """Look for late posts before the draft is copied."""
    return _do_job(game_id, lambda game: game.recheck(_drawn_from()))


@routes.post("/send")
def send(game_id: str) -> Response:
    """Try a waiting post again, or with `doubt` settle one that may or may not have arrived."""
    if doubt := request.form.get("doubt"):
        return _do_job(game_id, lambda game: game.settle(sent=doubt == "sent"))
    return _do_job(game_id, DeskGame.send)


@routes.post("/withdraw")
def withdraw(game_id: str) -> Response:
    return _do_job(game_id, DeskGame.withdraw)


@routes.post("/unpasted/send")
def post_unpasted(game_id: str) -> Response:
    return _do_job(game_id, DeskGame.post_unpasted)


@routes.post("/unpasted/dismiss")
def dismiss(game_id: str) -> Response:
    second_thoughts.dismiss(the_desk().game(game_id).offline(), request.form["marker"])
    return redirect(url_for(_ROUND_PAGE, game_id=game_id), 303)


@routes.post("/commands/remove")
def remove_command(game_id: str) -> Response:
    def remove(game: DeskGame) -> list[Feedback]:
        second_thoughts.remove_command(game.offline(), request.form["id"], _drawn_from().check)
        return [Feedback("done", "The command is removed.")]

    return _do_job(game_id, remove)


@routes.post("/rulings/remove")
def remove_ruling(game_id: str) -> Response:
    return _do_job(game_id, lambda game: game.remove_ruling(request.form["id"], _drawn_from()))


@routes.post("/rulings/tick")
def tick_off(game_id: str) -> Response:
    game, form = the_desk().game(game_id), request.form
    second_thoughts.tick_off(game.offline(), form["key"], settled=form["settled"] == "yes")
    page = _ROUND_PAGE if game.look().game.drafted else "pages.rounds"
    return redirect(url_for(page, game_id=game_id), 303)


def _drawn_from() -> DrawnFrom:
    form = request.form
    return DrawnFrom(form["phase"], form.get("actions"), form.get("late"))


def _batch_sent() -> Batch:
    """The command box sends `text`. Every other control sends the parts of one command."""
    form = request.form
    if "text" in form:
        return from_text(form["text"])
    command = command_of(
        form["verb"], form.get("subject", ""), _detail_sent(), form.get("name", "")
    )
    return batch_of([in_the_open(command) if "openly" in form else command])


def _detail_sent() -> str:
    """The fields `detail`, and what the others add: with 3 in it, one named `detail, # rounds` adds `, 3 rounds`."""
    added = [
        name.removeprefix("detail").replace("#", value)
        for name, value in request.form.items()
        if name.startswith("detail") and name != "detail" and value
    ]
    return " ".join(request.form.getlist("detail")) + "".join(added).replace("+-", "-").rstrip()


def _do_job(
    game_id: str, job: Callable[[DeskGame], list[Feedback]], next_page: str = _ROUND_PAGE
) -> Response:
    """Answer a form: do its job, and lead to a page that says what came of it."""
    game = the_desk().game(game_id)
    try:
        game.feedback.add(*job(game))
    except Stale as stale:
        game.feedback.add(Feedback("stale", str(stale)), *game.read())
    return redirect(url_for(next_page, game_id=game_id), 303)
