"""The form for a game's settings. A page may show only some of its fields."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args, get_origin

from rtd_bot.model.settings import SUBSYSTEMS
from rtd_bot.model.state import State
from rtd_bot.referee.forms.filled_form import FilledForm, Values
from rtd_bot.rules.setting_values import Option, duration_text, options

_WITH_FIELDS_OF_THEIR_OWN = ("subsystems", "gms")


class SettingField(NamedTuple):
    name: str
    help: str
    choices: tuple[str, ...]
    """Empty unless it takes exactly one of a few words."""
    entries: tuple[str, ...]
    """What a list may hold, if that is limited."""
    shape: Literal["one value", "lines", "pairs"]


def setting_groups(state: State) -> dict[str, list[SettingField]]:
    """The settings that bear on this game, under their headings."""
    groups: dict[str, list[SettingField]] = {}
    for option in _options_of(state):
        choices = get_args(option.kind) if get_origin(option.kind) is Literal else ()
        about = option.about
        field = SettingField(option.name, about.help, choices, about.choices, _shape(option))
        groups.setdefault(about.group, []).append(field)
    return groups


def _options_of(state: State) -> list[Option]:
    in_play = {
        "Roll to Dodge": state.settings.has("roll to dodge"),
        "Email Dungeon": state.settings.has("email dungeon"),
        "Dungeon Game": bool(state.settings.subsystems),
        "Bridged rooms": state.chat,
    }
    unused = tuple(heading for heading, is_used in in_play.items() if not is_used)
    return [
        option
        for option in options().values()
        if option.name not in _WITH_FIELDS_OF_THEIR_OWN
        and not option.about.group.startswith(unused)
    ]


def _shape(option: Option) -> Literal["one value", "lines", "pairs"]:
    """A table of numbers is written on one line, with spaces."""
    if get_origin(option.kind) is dict:
        return "pairs"
    is_table = int in get_args(option.kind) or option.about.form == "multiplier"
    return "lines" if get_origin(option.kind) is tuple and not is_table else "one value"


def settings_values(state: State, subject: Sequence[str]) -> Values:
    values = {option.name: _shown(state, option) for option in _options_of(state)}
    values |= {f"enable {name}": name in state.settings.subsystems for name in SUBSYSTEMS}
    return values | {"paused": state.paused}


def _shown(state: State, option: Option) -> str | int | bool:
    value = option.value_in(state.settings)
    if value is None:
        return ""
    if isinstance(value, dict):
        return "\n".join(f"{word} = {meaning}" for word, meaning in value.items())
    if isinstance(value, tuple):
        separator = "\n" if _shape(option) == "lines" else " "
        return separator.join(map(str, value))
    return duration_text(value) if option.about.form == "duration" else value


def read_settings(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    for name in filter(form.changed, options()):
        _read_setting(form, options()[name])

    enable, disable = form.command("enable", openly=True), form.command("disable")
    for name, subsystem in form.fields_under("enable "):
        if form.changed(name):
            command = enable if form.typed(name) else disable
            command.add(name, subsystem)
    if form.changed("paused"):
        form.command("pause" if form.typed("paused") else "resume", made_by="paused")


def _read_setting(form: FilledForm, option: Option) -> None:
    name = option.name
    values = form.typed_lines(name)
    if option.kind is bool:
        values = ["on" if values else "off"]
    elif _shape(option) == "pairs" and values and form.dropped_lines(name):
        # Pairs add to those that there are.
        form.command("setting", name).add(name, "none")
    setting = form.command("setting", name)
    for value in values or ["default"]:
        setting.add(name, value)
