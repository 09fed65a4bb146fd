"""The arguments that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class Format(StrEnum):
    text = "text"
    bbcode = "bbcode"
    markdown = "markdown"
    html = "html"


def flag(name: str, help_: str) -> Any:
    """An option with no value. Without the empty metavar, `--help` would show it as taking a `<bool>`."""
    return typer.Option(name, metavar="", help=help_)


_SOURCE = "A thread's address, saved pages, a Matrix room, a room's export or a transcript."
_FORMATS = "Write text, bbcode, markdown or html."

Source = Annotated[str, typer.Argument(metavar="SOURCE", help=_SOURCE, show_default=False)]
MaybeSource = Annotated[
    str | None, typer.Argument(metavar="SOURCE", help=_SOURCE, show_default=False)
]
Markup = Annotated[
    Format | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        case_sensitive=False,
        help=f"{_FORMATS} By default, the one that the thread or room takes.",
    ),
]
PlainMarkup = Annotated[
    Format, typer.Option("--format", metavar="FORMAT", case_sensitive=False, help=_FORMATS)
]
Post = Annotated[
    bool, flag("--post", "Post the result from the bot's account, once it is logged in.")
]
Copy = Annotated[bool, flag("--copy", "Also put what is printed on the clipboard.")]
Json = Annotated[bool, flag("--json", "Print JSON.")]
Anyway = Annotated[
    bool,
    flag(
        "--anyway",
        "Roll though part of the round could not be read, a command beside the `resolve` is wrong, "
        "or the thread holds another game's results.",
    ),
]
Gms = Annotated[
    list[str] | None,
    typer.Option(
        "--gm",
        metavar="ACCOUNT",
        help="The GM of a new game, if that is not who started the thread.",
    ),
]
SettingsFile = Annotated[
    Path | None,
    typer.Option("--settings", metavar="FILE", help="A TOML file of settings for the game."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
]
