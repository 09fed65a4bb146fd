"""Which fields of a form the rules would refuse, and why."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note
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
    refused = _blame(form, state) if _refusal(state, form.commands()) else {}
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
            # The words around the reason name the command, which the GM has not typed.
            why = event.text.facts.get("why")
            return why if isinstance(why, Note) else event.text
    return None
