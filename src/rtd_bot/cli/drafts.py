"""The commands that give the GM the last word."""

from pathlib import Path
from typing import Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import command_line, opened, print_result, put, report, tell, written
from rtd_bot.english import counted


def draft(
    source: arg.Source,
    edit: Annotated[bool, arg.flag("--edit", "Open the file in your editor.")] = False,
    output: arg.Output = None,
    anyway: arg.Anyway = False,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Roll the round into a text file with places for your narration.

    It prints the file's name. Run it again to take in late posts: every die and all that you wrote are kept.
    """
    from rtd_bot.referee.jobs import draft

    with opened(source, gms, settings) as session:
        path, result = draft.write(session, output, anyway=anyway)
        tell(*result.notes)
        tell(*(written(message.document) for message in result.messages if message.private))
        put(str(path))
    if edit:
        from rtd_bot.cli.editor import edit_file

        edit_file(path)
    tell(
        f"Once your narration is saved in that file, run {command_line('publish', source)} with --copy or --post."
    )


def publish(
    source: arg.Source,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE", help="The draft's file. By default, the one that `draft` wrote."
        ),
    ] = None,
    post: arg.Post = False,
    copy: arg.Copy = False,
    markup: arg.Markup = None,
) -> None:
    """Put your narration into the result, and print or post it."""
    from rtd_bot.referee.jobs import draft

    with opened(source) as session:
        report(session, draft.publish(session, file, post=post), markup, copy=copy)


def gm(
    source: arg.Source,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="COMMAND",
            help="Such as `override Caesar: 5`; or a file of commands or settings; or a ready world's name.",
        ),
    ],
    post: arg.Post = False,
    copy: arg.Copy = False,
    markup: arg.Markup = None,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Give a GM command in private, or a file of them.

    Its text never reaches a public post. If one command of a file is wrong, none takes effect.
    The manual lists the commands in docs/gm-commands.md.
    """
    from rtd_bot.referee.jobs.command import command
    from rtd_bot.referee.private.batch import from_words

    batch = from_words(" ".join(words))
    with opened(source, gms, settings) as session:
        result = command(session, batch, post=post)
        drafts = [each for each in result.messages if each.draft and not each.private]
        if drafts and result.still_drafting and not (copy or markup or result.queued):
            others = [each for each in result.messages if each not in drafts]
            report(session, result._replace(messages=others))
            tell(
                f"The draft has changed. {command_line('draft', source)} brings its file up to date."
            )
            return
        report(session, result, markup, copy=copy)
        if not result.messages:
            done = counted(len(batch.statements), "command")
            tell(f"Done: {done}. {command_line('status', source)} shows how the round stands now.")


def show(
    source: arg.Source,
    number: Annotated[
        int | None,
        typer.Option("--round", metavar="N", help="The round to print. By default, the last."),
    ] = None,
    copy: arg.Copy = False,
    markup: arg.Markup = None,
) -> None:
    """Print a rolled round as it stands now, and the notes for the GM on standard error."""
    from rtd_bot.referee.jobs import inspect

    with opened(source) as session:
        print_result(session, inspect.show(session, number), markup, copy=copy)
