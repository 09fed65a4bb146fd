"""What the release of format 1 refused stays refused in its rounds, though today's rules take it.

That release wrote the round in refused-commands.json.
"""

import json

from rtd_bot.model.events import Notice
from rtd_bot.model.orders import Order
from rtd_bot.parsing.commands import read_commands
from rtd_bot.play.corrections import Correction
from rtd_bot.play.saved_game import Revision
from rtd_bot.report.wording import word
from rtd_bot.store import format_1
from rtd_bot.store.values import from_json
from tests.helpers import ROOT


def notices(record):
    return [word(event.text) for event in record.events if isinstance(event, Notice)]


def test_a_round_with_refused_commands_can_be_overridden():
    old = json.loads((ROOT / "fixtures" / "store-1" / "refused-commands.json").read_bytes())
    record = from_json(format_1.upgrade_revision(old), Revision).record
    ((_, command),) = read_commands("override Ann: 2")

    correction = Correction(record, (), lambda: "seed")
    correction.apply(Order(command, "gm", "gm", "console", role="gm"))

    after = correction.record
    assert {die.label: die.value for die in after.dice}["Ann/action/1"] == 2
    assert notices(after) == notices(record)
    for refused in ("adjust Ann: hp -5", "item Rope: price 3", "Slow, 3 turns", "Warden"):
        assert any(refused in notice for notice in notices(after))
    assert list(after.end.characters) == ["Troll", "Ann"]
    # Of two like commands in one post, only the second was refused.
    assert after.end.characters["Ann"].items == ()
