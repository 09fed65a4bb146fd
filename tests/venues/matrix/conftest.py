import contextlib

import pytest

from rtd_bot.venues.matrix.credentials import Files
from tests.venues.matrix.game import Game
from tests.venues.matrix.process import Bot


@pytest.fixture
def bot(new_table, tmp_path):
    with contextlib.closing(Bot(tmp_path / "home", tmp_path / "bot.log")) as bot:
        yield bot
        if (tmp_path / "bot.log").exists():
            assert "Traceback" not in bot.log
            assert Files().required_login().token not in bot.log


@pytest.fixture
def game(table, bot):
    return Game(table, bot)
