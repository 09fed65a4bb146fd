"""Puts the desk's routes, templates and access checks together."""

from collections.abc import Mapping

from flask import Flask, render_template
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from rtd_bot.desk.auth import require_token
from rtd_bot.desk.blueprints import BLUEPRINTS
from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.feedback import Feedback, WrongFields
from rtd_bot.desk.filters import add_filters
from rtd_bot.desk.state import Desk
from rtd_bot.errors import BotError

_LARGEST_REQUEST = 200 * 1024 * 1024


def create_app(desk: Desk) -> Flask:
    app = Flask("rtd_bot.desk")
    app.config.update(MAX_CONTENT_LENGTH=_LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=_LARGEST_REQUEST)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    add_filters(app.jinja_env)
    app.jinja_env.globals.update(pending_feedback=desk.feedback)
    app.extensions["desk"] = desk
    require_token(app, desk.token)
    for routes in BLUEPRINTS:
        app.register_blueprint(routes)
    app.register_error_handler(BotError, _refusal_page)
    app.register_error_handler(HTTPException, _failure_page)
    return app


def _refusal_page(error: BotError) -> tuple[str, int]:
    why = for_the_desk(error)
    reasons = error.reasons if isinstance(error, WrongFields) else {"": why}
    return _problem_page(why, reasons), 422


def _failure_page(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    why = "The desk failed. The terminal shows why." if status == 500 else str(error.description)
    return _problem_page(why, {}), status


def _problem_page(why: str, reasons: Mapping[str, str]) -> str:
    """forms.js shows only the words of this page, and so keeps all that the GM has typed.

    `reasons` are by the name of the field that each is about, which is empty if that is not known.
    """
    return render_template("problem.html", problem=Feedback("problem", why), reasons=reasons)
