"""Which fields of a form the rules would refuse, and why."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import State
from rtd_bot.model.statements import Command
from rtd_bot.referee.forms.filled_form import FilledForm
from rtd_bot.report.wording import word
from rtd_bot.rules import preview

_DEPENDS_ON_THE_POSTS = "no_butterfly_to_refuse"
"""The commands are tried without the round's actions, so this is judged only once they are given."""


def wrong_fields(form: FilledForm, state: State) -> dict[str, str]:
    """The reason for each, by its name. It is empty if the form's commands can be given."""
    refused: dict[str, Note] = {}
    if form.essential.isdisjoint(form.problems) and _refusal(state, form.commands()):
        refused = _blame(form, state)
    return {name: word(why) for name, why in (refused | form.problems).items()}


def _blame(form: FilledForm, state: State) -> dict[str, Note]:
    """Try the fields one at a time, each with those before it that were taken."""
    refused: dict[str, Note] = {}
    taken: list[Command] = []
    for draft in form.drafts:
        good = replace(draft, details=[])
        if draft.made_by and (why := _refusal(state, [*taken, good.built()])):
            return refused | {draft.made_by: why}
        for name, details in groupby(draft.details, itemgetter(0)):
            longer = replace(good, details=[*good.details, *details])
            why = _refusal(state, [*taken, longer.built()])
            if why is None:
                good = longer
                continue
            refused.setdefault(name, why)
            if name in form.essential:
                return refused
        if good.is_given:
            taken.append(good.built())
    return refused


def _refusal(state: State, commands: Sequence[Command]) -> Note | None:
    orders = [Order.from_console(command) for command in commands]
    for event in preview(state, orders).events:
        if not (isinstance(event, Notice) and event.kind == "refusal"):
            continue
        if event.text.code != _DEPENDS_ON_THE_POSTS:
            return _for_a_field(event.text)
    return None


def _for_a_field(why: Note) -> Note:
    """The reason, less whatever speaks of a command, which the GM has not typed."""
    inner = why.facts.get("what" if why.code == "command_written_wrongly" else "why")
    if isinstance(inner, Note):
        return _for_a_field(inner)
    match why.code:
        case "setting_takes_number":
            return note("field_out_of_range", lowest=why.facts["low"], highest=why.facts["high"])
        case "setting_takes_time":
            return note("field_needs_a_time")
        case "price_needs_a_number":
            return note("field_needs_a_number")
        case "price_in_unknown_money":
            return note("field_needs_money", words=why.facts["words"])
    return why
