"""The commands about a game's world and its dice. None of them changes a game."""

from pathlib import Path
from typing import Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import copy_each, opened, put, put_json, read_settings, tell, written
from rtd_bot.cli.files import file_name, write_new

# The limits of a GM's command, repeated so that `--help` need not import the game.
_MOST = 1_000_000
_MOST_DICE = 100

# The headings under which `--help` lists options.
_EMAIL = "Email Dungeon"
_DODGE = "Roll to Dodge"


def _number(
    help_: str, panel: str | None, low: int = -_MOST, high: int = _MOST
) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        min=low, max=high, metavar="N", help=help_, rich_help_panel=panel
    )
    return option


def check(source: arg.Source, gms: arg.Gms = None, settings: arg.SettingsFile = None) -> None:
    """Say where the world falls short of its rulebook.

    It is advice, and for the GM's eyes: it names secrets.
    """
    from rtd_bot.referee.jobs import inspect
    from rtd_bot.referee.views.rulebook import shortfalls

    with opened(source, gms, settings) as session:
        state = inspect.world(session)
    if advice := shortfalls(state):
        put("\n".join(f"• {line}" for line in advice))
        tell("This is only advice: the game can be played as it is.")
    else:
        put(f"“{state.title}” has all that its rulebook asks for.")


def odds(
    dice: Annotated[
        int | None,
        typer.Argument(
            min=0, max=_MOST_DICE, metavar="DICE", help="Email Dungeon: the dice of whoever acts."
        ),
    ] = None,
    bonus: Annotated[int, _number("What is added to the roll.", None)] = 0,
    against: Annotated[int | None, _number("The opposition's dice.", _EMAIL, 0, _MOST_DICE)] = None,
    tn: Annotated[
        int | None,
        _number(
            "A fixed number to meet. By default, the setting `static`.",
            _EMAIL,
            0,
        ),
    ] = None,
    rd: Annotated[
        int | None,
        _number("Give the chances of resisting an effect of this difficulty.", _DODGE, 0),
    ] = None,
    attack: Annotated[
        int | None, _number("Give the damage of this Attack, after the dodge.", _DODGE, 0)
    ] = None,
    defense: Annotated[int | None, _number("The target's Defense.", _DODGE, 0)] = None,
    as_json: arg.Json = False,
    settings: arg.SettingsFile = None,
) -> None:
    """Print the exact chances of a roll.

    With DICE it is a roll of Email Dungeon, as in `odds 3 --against 2 --bonus 1`. Without, it is one of Roll to Dodge.
    """
    from rtd_bot.referee.views.rulebook import settings_from
    from rtd_bot.report import odds

    if dice is None and (against is not None or tn is not None):
        raise typer.BadParameter("Say how many dice are rolled, as in: rtd-bot odds 3 --against 2")
    if dice is not None and (rd, attack, defense) != (None, None, None):
        raise typer.BadParameter(
            "--rd, --attack and --defense belong to Roll to Dodge, which takes no DICE."
        )
    if against is not None and tn is not None:
        raise typer.BadParameter("Choose one of --against and --tn.")
    if rd is not None and attack is not None:
        raise typer.BadParameter("Choose one of --rd and --attack.")
    if defense is not None and attack is None:
        raise typer.BadParameter("--defense needs --attack.")
    rules = settings_from(read_settings(settings))
    if dice is not None:
        table = odds.of_contest(rules, dice, bonus, against=against, static=tn)
    elif rd is not None:
        table = odds.of_resistance(rules, rd, bonus)
    elif attack is not None:
        table = odds.of_attack(rules, attack, defense or 0, bonus)
    else:
        table = odds.of_action(rules, bonus)
    if as_json:
        put_json({name: str(chance) for name, chance in table.rows.items()})
    else:
        put(odds.as_text(table))


def map_(
    source: arg.Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The picture to write: .png or .svg."),
    ] = None,
    secrets: Annotated[
        bool,
        arg.flag("--secrets", "For the GM: every room, trap and NPC, and the NPCs' relations."),
    ] = False,
    copy: arg.Copy = False,
    markup: arg.Markup = None,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Draw the rooms that players have seen, with who is where.

    It prints the map as text for a post, and writes it as a picture.
    """
    from rtd_bot.referee.jobs import inspect
    from rtd_bot.referee.views.maps import map_of
    from rtd_bot.report.map.image import png, svg

    if output and output.suffix.lower() not in (".png", ".svg"):
        raise typer.BadParameter(
            "A picture's name must end in .png or .svg.", param_hint="--output"
        )
    with opened(source, gms, settings) as session:
        state, notes = (inspect.world(session), ()) if secrets else inspect.players_world(session)
        shown = map_of(state, secrets=secrets)
        text = written(shown.in_words(), markup or session.venue.markup, session.venue.dialect)
    path = output or file_name(state.title, "-gm-map.png" if secrets else "-map.png")
    drawing = shown.drawn()
    picture = svg(drawing).encode() if path.suffix.lower() == ".svg" else png(drawing)
    write_new(path, picture, replace=_is_a_map(path))
    put(text)
    tell(*notes)
    tell(f"The picture is {path}")
    if secrets:
        tell("Keep it from the players.")
    if copy:
        copy_each([text])


def _is_a_map(path: Path) -> bool:
    from rtd_bot.report.map.image import is_map

    try:
        with path.open("rb") as file:
            return is_map(file.read(1000))
    except OSError:
        return False
