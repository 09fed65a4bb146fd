"""Prints a thread's posts, and asks the GM to confirm them where the board's layout was guessed."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from rtd_bot.cli.console import put, put_json, tell
from rtd_bot.cli.streams import write_error
from rtd_bot.english import counted

if TYPE_CHECKING:
    from collections.abc import Callable

    from rtd_bot.referee.jobs.guess import Guess, UnknownBoard
    from rtd_bot.referee.session import GameSession
    from rtd_bot.referee.views.posts import PostsView


def show_posts(found: PostsView, show: Callable[[str], None] = put) -> None:
    from rtd_bot.api import post_json

    for row in map(post_json, found.posts):
        when = f", {row['time']}" if row["time"] else ""
        show(f"Post {row['id']} by {row['author']} (account {row['author_id']}{when})")
        for line in str(row["text"]).split("\n"):
            show(f"    {line}".rstrip())
        show("")
    tell(f"{counted(len(found.posts), 'post')} in “{found.title}”.")


def read_by_guess(
    session: GameSession, unknown: UnknownBoard, *, as_json: bool, agreed: bool
) -> None:
    from rtd_bot.api import guessed_json
    from rtd_bot.referee.jobs.guess import show_guess

    guess = show_guess(session, unknown)
    if as_json:
        put_json(guessed_json(guess.thread.posts))
    else:
        show_posts(guess.thread)
    _explain(guess)
    if agreed or (not as_json and _can_ask() and _answers_yes()):
        _agree(session, guess)
    else:
        tell(
            "If each post is there, under its own author, agree with `rtd-bot read SOURCE --agree`. "
            "If not, put those lines in a file, correct them, and give it with --settings."
        )


def agreed_at_the_prompt(session: GameSession, unknown: UnknownBoard) -> bool:
    """Show the guess and ask, if somebody is at the keyboard."""
    from rtd_bot.referee.jobs.guess import show_guess

    if not _can_ask():
        return False
    guess = show_guess(session, unknown)
    show_posts(guess.thread, tell)
    _explain(guess)
    if not _answers_yes():
        return False
    _agree(session, guess)
    return True


def _explain(guess: Guess) -> None:
    tell(*guess.thread.problems)
    tell(
        "",
        "These posts are a guess, since the bot does not know this board or theme. It went by:",
        "",
    )
    tell(*(f"    {line}" for line in guess.settings.splitlines()), "")
    if guess.opening:
        tell(
            f"It takes {guess.opening.author}, who wrote the first of them, for the GM of a new game."
        )


def _can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _answers_yes() -> bool:
    write_error("Is each post there, under its own author? Answer yes to play by this guess.")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _agree(session: GameSession, guess: Guess) -> None:
    from rtd_bot.referee.jobs.guess import agree

    agree(session, guess)
    tell("Agreed. The bot reads this thread by those selectors from now on.")
