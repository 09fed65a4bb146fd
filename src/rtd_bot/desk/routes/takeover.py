"""Taking over a game that was run by hand: the bot's guess as a form to correct."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from rtd_bot.desk.feedback import Feedback, WrongFields
from rtd_bot.desk.routes.pages import game_page
from rtd_bot.desk.routes.world import filled_form
from rtd_bot.desk.state import the_desk
from rtd_bot.referee.forms.takeover import read_takeover
from rtd_bot.referee.private.controls import batch_of
from rtd_bot.referee.views.adoption import adoption_view
from rtd_bot.report.wording import word

routes = Blueprint("takeover", __name__, url_prefix="/games/<game_id>")


@routes.get("/start")
def guess(game_id: str) -> str:
    game = the_desk().game(game_id)
    update = game.look()
    return game_page(game, update, "takeover.html", guess=adoption_view(update, game.guess()))


@routes.post("/start")
def confirm(game_id: str) -> Response:
    game, form = the_desk().game(game_id), filled_form()
    statements = read_takeover(form, game.look())
    if form.problems:
        raise WrongFields({name: word(why) for name, why in form.problems.items()})
    game.take_over(batch_of(statements))
    game.feedback.add(Feedback("done", f"`{statements[0].text}` The game is taken over."))
    return redirect(url_for("pages.round", game_id=game_id), 303)
