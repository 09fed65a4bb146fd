"""Serving the desk's pages for a twelve-player game with 200 rounds behind it, against the same in round 1."""

import statistics
from collections.abc import Callable, Iterator
from itertools import count, cycle

from werkzeug.test import TestResponse

from benchmarks.long_game import ACTIONS, WORLD
from benchmarks.measuring import Figure, cpu_time, detail, own_home
from tests.desk.tab import Tab, desk_at
from tests.helpers import Table

BEHIND, TRIALS, LIMIT = 200, 15, 1.5
NAMES = (
    "Ysolde",
    "Grum",
    "Wick",
    "Maren",
    "Pell",
    "Sedge",
    "Odile",
    "Tam",
    "Nyx",
    "Ilse",
    "Bram",
    "Cora",
)
CAST = {name.lower(): name for name in NAMES}
_serial = count()


def post_a_round(table: Table) -> None:
    table.say("gm", f"[gm revive Troll, Rat 1, Rat 2, Rat 3, {', '.join(NAMES)}]")
    for account, action in zip(CAST, cycle(ACTIONS)):
        table.say(account, f'"That makes {next(_serial):06}," somebody mutters.\n\n{action}')


def desk_after(rounds: int) -> Tab:
    """The desk at a game that has played so many rounds, with every player's post for the next."""
    table = Table(cast=CAST, world=WORLD, name=str(rounds))
    for _ in range(rounds):
        post_a_round(table)
        table.resolve(post=True)
    post_a_round(table)
    return Tab(desk_at(table)).open(table.board.source)


def _served(response: TestResponse) -> None:
    assert response.status_code == 200, response.text


def requests(tab: Tab) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each request of a round, once the game has come to where a GM would make it."""

    def get() -> Callable[[], object]:
        address = tab.address
        return lambda: _served(tab.client.get(address))

    yield "The open round", get()
    for page in ("Characters", "Map", "Setup", "World"):
        tab.follow(page)
        yield page, get()
    tab.follow("Troll")
    yield "An NPC's form", get()
    tab.follow("Round").command("resolve")
    yield "The draft", get()
    yield "Saving narration", lambda: _served(tab.narrate("Grum", f"Blow {next(_serial)}. (-1 hp)"))
    tab.press("Post it").follow("Past rounds")
    yield "Past rounds", get()


def run() -> list[Figure]:
    """Round 1 also holds the players' sheets, which would flatter a later round. So round 2 is a yardstick too."""
    figures = []
    with own_home():
        first, second, old = desk_after(0), desk_after(1), desk_after(BEHIND)
        for step in zip(requests(first), requests(second), requests(old), strict=True):
            name = step[0][0]
            # In turns, so that whatever else the machine does weighs on all three.
            trials = [[cpu_time(request) for _, request in step] for _ in range(TRIALS)]
            *early, late = (statistics.median(column) for column in zip(*trials, strict=True))
            times = ", ".join(f"{seconds * 1000:.0f}" for seconds in (*early, late))
            detail(f"{name}: {times} ms in rounds 1, 2 and {BEHIND + 1}")
            figures.append(
                (f"{name}: against the faster of rounds 1 and 2", late / min(early), LIMIT)
            )
        oldest = cpu_time(lambda: _served(old.client.get(f"{old.address}&round=1")))
    detail(f"Turning back {BEHIND} rounds at once: {oldest * 1000:.0f} ms")
    return figures
