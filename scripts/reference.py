"""Writes the manual's reference tables from the definitions that the bot itself uses: python scripts/reference.py"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

from rtd_bot.cli import GROUPS, app
from rtd_bot.model.settings import Settings
from rtd_bot.model.verbs import VERBS
from rtd_bot.referee.private.settings_file import describe, toml_value
from rtd_bot.rules import COMMANDS
from rtd_bot.rules.setting_values import options

DOCS = Path(__file__).resolve().parent.parent / "docs"
_GENERATED = re.compile(
    r"(<!-- (\w+): written by scripts/reference\.py -->\n).*?(<!-- end -->)", re.DOTALL
)
_FIRST_GROUPS = (
    "game",
    "round",
    "the last result",
    "dice and orders",
    "people",
    "places",
    "NPCs",
    "stats",
    "items",
)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
    yield ""


def named(part: str) -> str:
    return {"roll to dodge": "Roll to Dodge", "email dungeon": "Email Dungeon"}.get(part, part)


def tags() -> Iterator[str]:
    rows = (
        (
            f"`{verb.example}`",
            ", ".join(f"`{alias}`" for alias in verb.aliases),
            (verb.slot or "").capitalize(),
            verb.help + (f" Needs {named(verb.needs)}." if verb.needs else ""),
        )
        for verb in VERBS.values()
    )
    return table(("tag", "also", "type", "meaning"), rows)


def commands() -> Iterator[str]:
    for group in dict.fromkeys((*_FIRST_GROUPS, *(spec.group for spec in COMMANDS.values()))):
        rows = []
        for spec in (spec for spec in COMMANDS.values() if spec.group == group):
            needs = " or ".join(named(part) for part in spec.needs if named(part) != group)
            examples = "<br>".join(f"`{example}`" for example in spec.examples)
            rows.append((examples, spec.help + (f" Needs {needs}." if needs else "")))
        yield f"## {group[0].upper()}{group[1:]}\n"
        yield from table(("command", "meaning"), rows)


def settings() -> Iterator[str]:
    defaults = Settings()
    for group, members in groupby(options().values(), key=lambda option: option.about.group):
        rows = [
            (
                f"`{option.name}`",
                f"`{toml_value(option, option.value_in(defaults))}`",
                describe(option),
            )
            for option in members
        ]
        yield f"## {group}\n"
        yield from table(("setting", "default", "meaning"), rows)


def usage() -> Iterator[str]:
    known = typer.main.get_command(app).commands  # type: ignore[attr-defined]
    flags: dict[tuple[str, str], list[str]] = {}
    for group, functions in GROUPS.items():
        rows = []
        for name in (function.__name__.rstrip("_") for function in functions):
            parameters = known[name].params
            arguments = [_usage(each) for each in parameters if each.param_type_name == "argument"]
            rows.append((f"`{' '.join([name, *arguments])}`", " ".join(known[name].help.split())))
            for option in (each for each in parameters if each.param_type_name == "option"):
                flags.setdefault((_spelling(option), option.help), []).append(name)
        yield f"## {group}\n"
        yield from table(("command", "does"), rows)
    yield "## Options\n"
    rows = [
        (f"`{flag}`", ", ".join(names), help_) for (flag, help_), names in sorted(flags.items())
    ]
    yield from table(("option", "of", "meaning"), rows)


def _usage(argument: Any) -> str:
    name: str = argument.metavar if argument.required else f"[{argument.metavar}]"
    return name if argument.nargs == 1 else f"{name}..."


def _spelling(option: Any) -> str:
    names = ", ".join((*option.opts, *option.secondary_opts))
    return (
        names
        if option.is_flag
        else f"{names} {option.metavar or option.opts[0].strip('-').upper()}"
    )


def refreshed(text: str) -> str:
    writers = {writer.__name__: writer for writer in (tags, commands, settings, usage)}
    return _GENERATED.sub(lambda found: "\n".join([found[1], *writers[found[2]](), found[3]]), text)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        old = page.read_text(encoding="utf-8")
        if (new := refreshed(old)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
