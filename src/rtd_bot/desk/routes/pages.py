"""The pages of a game."""

from typing import Any

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from rtd_bot.desk.game_session import DeskGame
from rtd_bot.desk.state import the_desk
from rtd_bot.markup.write import write
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.referee.views import adoption, fingerprints, late_posts, outgoing, rulebook
from rtd_bot.referee.views.characters import extras, sheets
from rtd_bot.referee.views.known_world import known_world
from rtd_bot.referee.views.maps import MapView, map_of
from rtd_bot.referee.views.open_round import commands_waiting, extras_in_view, open_round_view
from rtd_bot.referee.views.overview import current_state, overview
from rtd_bot.referee.views.passage_notes import passage_notes
from rtd_bot.referee.views.past_rounds import past_round
from rtd_bot.referee.views.rolled_round import last_round_view
from rtd_bot.report.map.image import png, svg

routes = Blueprint("pages", __name__, url_prefix="/games/<game_id>")


def game_page(game: DeskGame, update: Update, template: str, **values: Any) -> str:
    """Render a template that extends game.html."""
    return render_template(
        template,
        game_id=game.id,
        game=overview(update),
        venue_noun=game.session.venue.noun,
        read_failure=game.read_failure,
        pending_feedback=game.feedback,
        **values,
    )


@routes.get("/", endpoint="round")
def round_(game_id: str) -> str:
    """The draft if there is one, and otherwise the open round."""
    game = the_desk().game(game_id)
    # Feedback means that a form has just led here, and its job has read the venue if it had to.
    if game.needs_read() and not game.feedback:
        game.feedback.add(*game.read())
    session, update = game.session, game.look()
    values = {
        "posting": outgoing.posting_options(session, update),
        "blocked": game.blocked,
        "is_live": session.live,
        "takes_pages": session.venue.capabilities.paged and not session.live,
    }
    if update.game.drafted:
        return game_page(game, update, "draft.html", **values, **_draft_values(session, update))
    values["open_round"] = open_round_view(update)
    values["latest_posts"] = outgoing.latest_posts(session, update)
    values["start_correctable"] = adoption.is_correctable(update)
    return game_page(game, update, "open.html", **values)


def _draft_values(session: GameSession, update: Update) -> dict[str, Any]:
    return {
        "rolled": last_round_view(update),
        "post": outgoing.draft_post(session, update),
        "notes": passage_notes(session, update),
        "late": late_posts.late_posts(update),
        "late_fingerprint": late_posts.fingerprint(update),
        "extras": extras_in_view(update.game.state),
        "next_commands": commands_waiting(update),
    }


@routes.get("/characters")
def characters(game_id: str) -> str:
    game = the_desk().game(game_id)
    update = game.look()
    return game_page(
        game, update, "characters.html", sheets=sheets(update), extras=extras(current_state(update))
    )


@routes.get("/map", endpoint="map")
def map_(game_id: str) -> str:
    game = the_desk().game(game_id)
    update, venue = game.look(), game.session.venue
    shown = _map_asked_for(update)
    text = shown.in_words()
    return game_page(
        game,
        update,
        "map.html",
        whole="whole" in request.args,
        picture=Markup(svg(shown.drawn())),  # ElementTree has escaped its words.
        text=text,
        text_to_copy=write(text, venue.markup, venue.dialect),
        shortfalls=rulebook.shortfalls(current_state(update)),
    )


@routes.get("/map.png")
def map_picture(game_id: str) -> Response:
    shown = _map_asked_for(the_desk().game(game_id).look())
    return Response(png(shown.drawn()), mimetype="image/png")


@routes.get("/rounds")
def rounds(game_id: str) -> str:
    game = the_desk().game(game_id)
    update = game.look()
    past = past_round(game.session, update, request.args.get("round", type=int))
    return game_page(game, update, "rounds.html", past=past)


@routes.get("/commands")
def commands(game_id: str) -> str:
    game = the_desk().game(game_id)
    update = game.look()
    groups = rulebook.command_help(current_state(update).settings)
    return game_page(game, update, "commands.html", groups=groups)


@routes.get("/pulse")
def pulse(game_id: str) -> dict[str, str]:
    """Lets an open page learn that `watch` or the command line has changed the game."""
    return {"pulse": fingerprints.stored_pulse(the_desk().game(game_id).session)}


def _map_asked_for(update: Update) -> MapView:
    if "whole" in request.args:
        return map_of(current_state(update), secrets=True)
    return map_of(known_world(update.rounds), secrets=False)
