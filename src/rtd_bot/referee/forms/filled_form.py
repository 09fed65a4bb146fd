"""A form as the GM sent it, and the commands that it comes to.

A command is built from its parts, so a name may hold any punctuation.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec.structs import replace

from rtd_bot.english import tidy
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Note, note
from rtd_bot.model.statements import Command, Detail, quoted_name
from rtd_bot.referee.private.controls import command_of

Values: TypeAlias = dict[str, str | int | bool]
"""What each field shows, by its name. A number that is not set is an empty string."""

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")
_NOT_SPLIT_AT_COMMAS = ("describe", "plan", "warn")


class FilledForm:
    """Only a field that was changed gives a command, so a form undoes nothing that happened while it was open."""

    def __init__(self, typed: Mapping[str, str], shown: Mapping[str, str]) -> None:
        self._typed, self._shown = typed, shown
        self.drafts: list[CommandDraft] = []
        self.problems: dict[str, Note] = {}
        """By field."""
        self.essential: set[str] = {"name"}
        """The fields without which the later ones make no sense."""

    def typed(self, name: str) -> str:
        return tidy(self._typed.get(name, ""))

    def shown(self, name: str) -> str:
        return tidy(self._shown.get(name, ""))

    def changed(self, name: str) -> bool:
        return name in self._shown and self.typed_lines(name) != self.shown_lines(name)

    def is_untouched(self) -> bool:
        return not any(map(self.changed, self._shown))

    def required(self, name: str) -> str:
        """What is typed. If that is nothing, it is noted as a problem."""
        if not self.typed(name):
            self.problems[name] = note("field_needs_filling_in")
        return self.typed(name)

    def typed_lines(self, name: str) -> list[str]:
        return _lines(self._typed.get(name, ""))

    def shown_lines(self, name: str) -> list[str]:
        return _lines(self._shown.get(name, ""))

    def added_lines(self, name: str) -> list[str]:
        return [line for line in self.typed_lines(name) if line not in self.shown_lines(name)]

    def dropped_lines(self, name: str) -> list[str]:
        return [line for line in self.shown_lines(name) if line not in self.typed_lines(name)]

    def fields_under(self, prefix: str) -> Iterator[tuple[str, str]]:
        """Each field whose name starts so, with the rest of its name."""
        for name in self._shown:
            if name.startswith(prefix):
                yield name, name.removeprefix(prefix)

    def number(self, name: str, *, empty: int | None = None, signed: bool = False) -> int | None:
        """None if it is no number, which is noted as a problem."""
        text = self.typed(name).replace("−", "-")
        if not text and empty is not None:
            return empty
        digits = text.removeprefix("+") if signed else text
        if _WHOLE_NUMBER.fullmatch(digits):
            return int(digits)
        self.problems[name] = note("field_needs_a_number")
        return None

    def new_name(self, taken: Container[str]) -> str:
        """The name of a new thing. A command would change the thing that has that folded name already."""
        name = self.required("name")
        if fold(name) in taken:
            self.problems["name"] = note("field_name_in_use", name=name)
        return name

    def command(
        self, verb: str, *subjects: str, made_by: str = "", openly: bool = False
    ) -> "CommandDraft":
        """Begin a command. It is given only if it gets a detail, or if it is `made_by` a field."""
        self.drafts.append(CommandDraft(self, verb, subjects, made_by, openly))
        return self.drafts[-1]

    def definition(
        self, verb: str, subject: Sequence[str], taken: Container[str]
    ) -> "CommandDraft":
        """Begin the command that changes the form's subject, or else makes a thing of the typed name."""
        if subject:
            return self.command(verb, subject[0])
        return self.command(verb, self.new_name(taken), made_by="name")

    def commands(self) -> list[Command]:
        return [draft.built() for draft in self.drafts if draft.is_given]


@dataclass
class CommandDraft:
    """The methods that are named for a kind of field add a detail only if that field was changed."""

    form: FilledForm
    verb: str
    subjects: tuple[str, ...]
    made_by: str = ""
    """For a command that needs no detail, the field that asks for it."""
    openly: bool = False
    """The result tells what it does. Any other command is the GM's secret."""
    details: list[tuple[str, Detail]] = field(default_factory=list)
    """Each with the name of its field."""

    @property
    def is_given(self) -> bool:
        return bool(self.details or self.made_by)

    def add(self, name: str, text: str) -> None:
        self.details.append((name, Detail(text, text.lower())))

    def add_each(self, name: str, texts: Iterable[str]) -> None:
        for text in texts:
            self.add(name, text)

    def add_number(self, name: str, key: str, *numbers: int, text: str = "") -> None:
        """`text` is how it is written, if that is not as in `hp 20` or `light 2/2`."""
        text = text or f"{key} {'/'.join(map(str, numbers))}".strip()
        self.details.append((name, Detail(text, fold(key), numbers)))

    def add_bonus(self, name: str, key: str, number: int) -> None:
        self.add_number(name, key, number, text=f"{key} {number:+}".strip())

    def number_field(self, name: str, key: str = "", *, empty: int | None = None) -> None:
        if self.form.changed(name) and (number := self.form.number(name, empty=empty)) is not None:
            self.add_number(name, key or name, number)

    def bonus_field(self, name: str) -> None:
        if not self.form.changed(name):
            return
        if (number := self.form.number(name, empty=0, signed=True)) is not None:
            self.add_bonus(name, name, number)

    def tick_field(self, name: str, *, on: str = "", off: str = "") -> None:
        """A tick gives `on`, or else the field's name. `off` takes it back."""
        if not self.form.changed(name):
            return
        if self.form.typed(name):
            self.add(name, on or name)
        elif off:
            self.add(name, off)
        else:
            self.form.problems[name] = note("field_cannot_be_taken_back")

    def growing_field(self, name: str, key: str = "") -> None:
        """A list that no command can shorten. Each new line is a detail, after `key`."""
        if dropped := self.form.dropped_lines(name):
            self.form.problems[name] = note("field_only_grows", dropped=dropped[0])
        self.add_each(name, (f"{key} {line}".strip() for line in self.form.added_lines(name)))

    def text_field(self, name: str, key: str = "", *, empty: str = "") -> None:
        """The detail is `key` or the field's name, and its words: `creature Elf`. `empty` takes them back."""
        if not self.form.changed(name):
            return
        if text := self.form.typed(name):
            self.add(name, f"{key or name} {text}")
        elif empty:
            self.add(name, empty)
        else:
            self.form.problems[name] = note("field_cannot_be_emptied")

    def bare_field(self, name: str, *, empty: str = "") -> None:
        """The detail is the field's words alone."""
        if self.form.changed(name):
            self.add(name, self.form.typed(name) or empty)

    def built(self) -> Command:
        details = tuple(detail for _, detail in self.details)
        texts = [detail.text for detail in details]
        rest = ", ".join(texts)
        if self.verb == "secretly":
            # Only the parser can make an action of words.
            return command_of(self.verb, self.subjects[0], rest)
        written = texts if self.verb in _NOT_SPLIT_AT_COMMAS else list(map(quoted_name, texts))
        command = Command.of(self.verb, self.subjects, written)
        return replace(command, details=details, rest=rest, openly=self.openly)


def signed(bonus: int | None) -> str:
    """A bonus as a field shows it."""
    return f"{bonus:+}" if bonus else ""


def _lines(text: str) -> list[str]:
    return [line for line in map(tidy, text.splitlines()) if line]
