"""The forms for what the GM makes happen in the open round. The subject is the verb of the command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rtd_bot.model.notes import note
from rtd_bot.model.state import State
from rtd_bot.referee.forms.abilities import affliction_values, read_effect
from rtd_bot.referee.forms.filled_form import CommandDraft, FilledForm, Values
from rtd_bot.rules import COMMANDS


def _words(*names: str) -> Callable[[CommandDraft], None]:
    """Each of these fields that is filled in is one detail, as it stands."""

    def read(command: CommandDraft) -> None:
        for name in filter(command.form.typed, names):
            command.add(name, command.form.typed(name))

    return read


def _hazard(command: CommandDraft) -> None:
    if (attack := command.form.number("attack")) is None:
        return
    command.add_number("attack", "", attack)
    command.form.essential.add("attack")
    command.text_field("from")
    command.tick_field("piercing")
    read_effect(command, "inflicts", None)


def _save(command: CommandDraft) -> None:
    if (difficulty := command.form.number("rd")) is not None:
        command.add_number("rd", "rd", difficulty)


def _wear(command: CommandDraft) -> None:
    command.add_each("item", map(command.form.typed, ("item", "state")))


def _gear(command: CommandDraft) -> None:
    if (bonus := command.form.number("bonus", signed=True)) is not None:
        command.add_bonus("bonus", "", bonus)


def _time(command: CommandDraft) -> None:
    form = command.form
    if form.typed("until") and form.typed("hours"):
        form.problems["hours"] = note("field_one_or_the_other")
    elif form.typed("until"):
        command.add("until", form.typed("until"))
    elif (hours := form.number("hours")) is not None:
        command.add_number("hours", "hours", hours, text=f"+{hours} hours")


class _EventForm(NamedTuple):
    values: Values
    read: Callable[[CommandDraft], None] = _words()
    subject: str = "who"
    """The field that holds the command's subject, if the form has it."""
    required: tuple[str, ...] = ()
    """The other fields that must be filled in."""


_WHO: Values = {"who": ""}
_EVENTS = {
    "hazard": _EventForm(
        _WHO | {"attack": "", "from": "", "piercing": False, **affliction_values(None)}, _hazard
    ),
    "save": _EventForm(_WHO | {"rd": 4}, _save),
    "spring": _EventForm(
        _WHO | {"trap": "", "stat": ""}, _words("who", "stat"), subject="trap", required=("who",)
    ),
    "wound": _EventForm(
        _WHO | {"wound": "", "level": ""}, _words("wound", "level"), required=("wound",)
    ),
    "aggravate": _EventForm(_WHO),
    "wear": _EventForm(_WHO | {"item": "", "state": "decayed"}, _wear, required=("item",)),
    "kill": _EventForm(_WHO),
    "revive": _EventForm(_WHO),
    "recharge": _EventForm(_WHO),
    "secretly": _EventForm(_WHO | {"action": ""}, _words("action"), required=("action",)),
    "gear": _EventForm(_WHO | {"bonus": ""}, _gear),
    "refuse": _EventForm(_WHO),
    "dice": _EventForm(
        {"dice": "", "for": "", "secret": False}, _words("dice", "for"), required=("dice",)
    ),
    "time": _EventForm({"until": "", "hours": ""}, _time),
    "scene": _EventForm({"scene": ""}, _words("scene")),
    "milestone": _EventForm({}),
}


def events_in(state: State) -> list[str]:
    """The verbs of those that this game's rules have."""
    needs = {verb: COMMANDS[verb].needs or ("",) for verb in _EVENTS}
    return [verb for verb in _EVENTS if any(map(state.settings.has, needs[verb]))]


def event_values(state: State, subject: Sequence[str]) -> Values:
    """With no subject, the GM has yet to choose the kind of event."""
    events = {verb: _EVENTS[verb] for verb in events_in(state)}
    return events[subject[0]].values if subject else {}


def read_event(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    verb, event = subject[0], _EVENTS[subject[0]]
    subjects = [form.required(event.subject)] if event.subject in event.values else []
    for name in event.required:
        form.required(name)
    if form.problems:
        return
    who = state.characters.get(form.typed("who"))
    is_secret = verb == "secretly" or form.typed("secret") or (who and who.secret)
    command = form.command(verb, *subjects, openly=not is_secret)
    event.read(command)
    if not (command.details or form.problems):
        command.made_by = event.subject  # Such as `kill`, which needs no detail.
