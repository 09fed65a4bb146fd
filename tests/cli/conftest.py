import shutil
import sys
from typing import NamedTuple

import pytest

from rtd_bot.cli import main
from tests.helpers import SAMPLE


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def bot(tmp_path, monkeypatch, capsys):
    """Runs the command line in a folder that holds the sample as game.txt. By default it must succeed."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "game.txt")

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["rtd-bot", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        ran = Ran(stop.value.code or 0, *capsys.readouterr())
        assert ran.status == status, ran.err
        return ran

    return run


@pytest.fixture
def stored(tmp_path):
    """Gives every byte of every stored game."""
    return lambda: {path: path.read_bytes() for path in (tmp_path / "home").rglob("*.json")}
