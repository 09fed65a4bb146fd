"""How a game is run: the bot's login, unattended play and the table's settings."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from rtd_bot.desk.feedback import Feedback, WrongFields
from rtd_bot.desk.routes.pages import game_page
from rtd_bot.desk.state import the_desk
from rtd_bot.referee.forms import FORMS
from rtd_bot.referee.jobs import login
from rtd_bot.referee.views.open_round import open_round_view
from rtd_bot.referee.views.overview import current_state, overview
from rtd_bot.referee.views.world import accounts_view

routes = Blueprint("setup", __name__)


@routes.get("/games/<game_id>/setup")
def page(game_id: str) -> str:
    desk = the_desk()
    game = desk.game(game_id)
    update, session = game.look(), game.session
    state = current_state(update)
    return game_page(
        game,
        update,
        "setup.html",
        values=FORMS["settings"].values(state, ()),
        accounts=accounts_view(state),
        source=session.venue.source,
        is_live=session.live,
        is_guessed=session.options.strict,
        is_room=update.game.venue.chat,
        has_login=session.live and session.venue.has_login(),
        attendance=open_round_view(update).attendance,
        unattended=desk.unattended.status(session),
    )


@routes.get("/games/<game_id>/unattended")
def doing(game_id: str) -> str:
    desk = the_desk()
    game = desk.game(game_id)
    update = game.look()
    return render_template(
        "doing.html",
        game=overview(update),
        attendance=open_round_view(update).attendance,
        unattended=desk.unattended.status(game.session),
    )


@routes.post("/games/<game_id>/unattended")
def unattended(game_id: str) -> Response:
    desk = the_desk()
    game = desk.game(game_id)
    if request.form["switch"] == "on":
        desk.unattended.start(game.session)
        done = "The bot runs this game by itself, until you switch that off or close the desk."
    else:
        desk.unattended.stop(game.session)
        done = "The bot no longer runs this game by itself."
    game.feedback.add(Feedback("done", done))
    return redirect(url_for("setup.page", game_id=game_id), 303)


@routes.post("/login/board")
def board_login() -> Response:
    form = request.form
    thread, user = form["thread"].strip(), form["user"].strip()
    if not thread.lower().startswith(("http://", "https://")):
        raise WrongFields({"thread": "Give the address of a thread, from your browser."})
    _require(user=user, password=form["password"])
    game = the_desk().game(form["game_id"]) if form.get("game_id") else None
    session = game.session if game else None
    return _logged_in(login.to_board(thread, user, form["password"], session))


@routes.post("/login/matrix")
def matrix_login() -> Response:
    form = request.form
    user = form["user"].strip()
    _require(user=user, password=form["password"])
    done = login.to_matrix(
        user,
        form["password"],
        homeserver=form["homeserver"].strip(),
        recovery_key=form["recovery key"].strip(),
    )
    return _logged_in(done)


def _require(**fields: str) -> None:
    if empty := [name for name, value in fields.items() if not value]:
        raise WrongFields(dict.fromkeys(empty, "Fill this in."))


def _logged_in(done: str) -> Response:
    """Go back to the page that has the form, which is a game's or the start page."""
    desk, game_id = the_desk(), request.form.get("game_id")
    feedback = desk.game(game_id).feedback if game_id else desk.feedback
    # A note stays until it is dismissed, and this one may warn of a board without HTTPS.
    feedback.add(Feedback("note", done))
    address = url_for("setup.page", game_id=game_id) if game_id else url_for("start.games")
    return redirect(address, 303)
