"""A command says what to do next, in words that the GM can copy into a shell."""

import re
import shlex

import pytest

from rtd_bot.cli import console
from rtd_bot.referee.jobs import resolve
from tests.helpers import Table


def suggested(text):
    """The arguments of the last command line that the text suggests."""
    return shlex.split(re.findall(r"`rtd-bot ([^`]*)`", text)[-1])


def test_draft_suggests_a_publish_that_works(bot):
    assert bot(*suggested(bot("draft", "game.txt").err)).out.startswith("[b]Round 2")


def test_gm_suggests_a_status_that_works(bot):
    bot("resolve", "game.txt")
    assert "round 3" in bot(*suggested(bot("gm", "game.txt", "room Larder").err)).out


@pytest.mark.parametrize(
    "source, quoted",
    [
        ("https://example.org/t?a=1&b=2", '"https://example.org/t?a=1&b=2"'),
        ("#crypt:example.org", '"#crypt:example.org"'),
        ("!abc:example.org", "'!abc:example.org'"),
    ],
)
def test_a_source_is_quoted_for_the_shell(source, quoted):
    assert console.command_line("status", source) == f"`rtd-bot status {quoted}`"


def report_on_a_round(table, monkeypatch, *, post):
    monkeypatch.setattr(console, "log_to_console", lambda: None)
    table.say("ann", "[do hum]")
    session = table.session()
    console.report(session, resolve.resolve(session, post=post))


@pytest.mark.parametrize("post", [False, True])
def test_the_gm_is_told_to_paste_only_what_the_bot_does_not_post(post, monkeypatch, capsys):
    report_on_a_round(Table(), monkeypatch, post=post)
    assert ("Paste" in capsys.readouterr().err) is not post


def test_a_transcript_takes_no_paste(bot):
    assert "Paste" not in bot("resolve", "game.txt").err


def test_a_held_result_names_the_command_that_posts_it(monkeypatch, capsys):
    table = Table()
    table.gm("setting hold: on")
    report_on_a_round(table, monkeypatch, post=True)
    command, _, option = suggested(capsys.readouterr().err)
    assert (command, option) == ("publish", "--post")
