"""The page that lists a game's world, and the form for each thing in it."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from rtd_bot.desk.feedback import Feedback, WrongFields
from rtd_bot.desk.game_session import DeskGame
from rtd_bot.desk.routes.pages import game_page
from rtd_bot.desk.staleness import DrawnFrom
from rtd_bot.desk.state import the_desk
from rtd_bot.errors import BotError
from rtd_bot.model.state import State
from rtd_bot.model.statements import Command
from rtd_bot.referee.forms import FORMS, kinds_in
from rtd_bot.referee.forms.events import events_in
from rtd_bot.referee.forms.filled_form import FilledForm, Values
from rtd_bot.referee.forms.refusals import wrong_fields
from rtd_bot.referee.forms.settings import setting_groups
from rtd_bot.referee.jobs.early_settings import apply_to_first_sheets
from rtd_bot.referee.private.batch import Batch, from_words
from rtd_bot.referee.private.controls import batch_of
from rtd_bot.referee.views import fingerprints
from rtd_bot.referee.views.overview import current_state
from rtd_bot.referee.views.world import world_view

routes = Blueprint("world", __name__, url_prefix="/games/<game_id>")

_LISTED_ON = {
    "character": "pages.characters",
    "event": "pages.round",
    "account": "setup.page",
    "settings": "setup.page",
}
"""Everything else is on the world's page."""
_READY_WORLD = "eelford"


@routes.get("/world")
def page(game_id: str) -> str:
    game = the_desk().game(game_id)
    update = game.look()
    return game_page(game, update, "world.html", world=world_view(current_state(update)))


@routes.get("/edit/<kind>")
def edit(game_id: str, kind: str) -> str:
    """The thing is named by `of`. A way, a trait or a trap has that twice, and a new thing lacks it."""
    game = the_desk().game(game_id)
    update = game.look()
    state = current_state(update)
    values = _values(kind, state)
    return game_page(
        game,
        update,
        f"edit/{kind}.html",
        kind=kind,
        subject=_subject(),
        values=values,
        world=world_view(state),
        events=events_in(state),
        setting_groups=setting_groups(state),
        listed_on=_LISTED_ON.get(kind, "world.page"),
    )


@routes.post("/edit/<kind>")
def save(game_id: str, kind: str) -> Response:
    game = the_desk().game(game_id)
    state, form = current_state(game.look()), filled_form()
    _values(kind, state)  # Refuses a thing that has gone.
    is_as_it_was = FORMS[kind].is_edit and _subject() and form.is_untouched()
    if not is_as_it_was:
        FORMS[kind].read(form, state, _subject())
    if reasons := wrong_fields(form, state):
        raise WrongFields(reasons)
    if commands := form.commands():
        _give(game, batch_of(commands), _tags_given(commands))
        apply_to_first_sheets(game.session, commands)
    else:
        game.feedback.add(Feedback("done", "Nothing was changed."))
    return redirect(_list_of(kind, game_id), 303)


@routes.post("/remove/<kind>")
def remove(game_id: str, kind: str) -> Response:
    game = the_desk().game(game_id)
    state, form = current_state(game.look()), FilledForm({}, {})
    _values(kind, state)  # Refuses a thing that has gone.
    remove_thing = FORMS[kind].remove
    if not (remove_thing and _subject()):
        abort(404)
    remove_thing(form, state, _subject())
    _give(game, batch_of(form.commands()), _tags_given(form.commands()))
    return redirect(_list_of(kind, game_id), 303)


@routes.post("/ready-world")
def ready_world(game_id: str) -> Response:
    load_ready_world(the_desk().game(game_id))
    return redirect(url_for("world.page", game_id=game_id), 303)


def load_ready_world(game: DeskGame) -> None:
    state = current_state(game.look())
    if not (world_view(state).is_empty and state.settings.has("roll to dodge")):
        why = "The ready world was not loaded: it is for a game of Roll to Dodge with no world yet."
        game.feedback.add(Feedback("note", why))
        return
    done = "The Mill at Eelford is loaded. The players learn of each part when they meet it."
    _give(game, from_words(_READY_WORLD), Feedback("done", done))


def filled_form() -> FilledForm:
    """Each field `NAME` comes with a hidden `was NAME`, which holds what the page showed in it."""
    sent = request.form
    shown = {name.removeprefix("was "): sent[name] for name in sent if name.startswith("was ")}
    return FilledForm(sent, shown)


def _tags_given(commands: list[Command]) -> Feedback:
    return Feedback("done", " ".join(f"`{each.text.replace('`', '')}`" for each in commands))


def _give(game: DeskGame, batch: Batch, confirmation: Feedback) -> None:
    # These commands are for whichever round is open, so a roll since the page was drawn is no harm.
    _, *notes = game.give(batch, DrawnFrom(fingerprints.phase(game.look())))
    game.feedback.add(confirmation, *notes)


def _subject() -> list[str]:
    return request.args.getlist("of")


def _values(kind: str, state: State) -> Values:
    if kind not in FORMS:
        abort(404)
    if kind not in kinds_in(state):
        raise BotError("This game's rules have no use for that form.")
    try:
        return FORMS[kind].values(state, _subject())
    except LookupError:
        raise BotError(f"That {kind} is no longer in the game, or has another name.") from None


def _list_of(kind: str, game_id: str) -> str:
    return url_for(_LISTED_ON.get(kind, "world.page"), game_id=game_id)
