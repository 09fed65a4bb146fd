"""How well posts are read at each place of the ready world.

    python -m benchmarks.ready_world [FILE]

posts/eelford.txt gives the file's format. Each post is previewed as the only one of its round, but
for Hob's where the scene has him leave.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rtd_bot.markup.bbcode import read_bbcode
from rtd_bot.model.orders import Order
from rtd_bot.model.state import State
from rtd_bot.parsing.post import read_post
from rtd_bot.referee.ready_worlds import ready_world
from rtd_bot.rules.engine import vocabularies
from rtd_bot.rules.registry import PLUGINS
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declarations import declare
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.round.phases import Phases
from tests.rules.transcripts import Played

POSTS = Path(__file__).parent / "posts" / "eelford.txt"

_PARTY = {"Wren": "human", "Hob": "dwarf", "Maud": "orc", "Zib": "gnome"}
_ALL = ", ".join(_PARTY)
_GEAR = (
    "give Wren: Boathook, Leather Apron, Eel Pie x2, Pepper Bomb, Ginger Tonic, Lucky Bell,"
    " Tin Whistle, Rope"
)
_SHOP = [f"move {_ALL}: Chandlery"]
_GEARED = [*_SHOP, _GEAR]
_SQUARE = [*_GEARED, f"move {_ALL}: Market Square"]
_YARD = [*_SQUARE, f"move {_ALL}: Mill Yard"]
_YARD_WON = [*_YARD, "remove Weevil 1, Weevil 2, Weevil 3", "teach Wren: Haymaker"]
_GRANARY = [*_YARD_WON, f"move {_ALL}: Granary"]
_GRANARY_WON = [*_GRANARY, "set Dusty Foreman: hp 0", "teach Wren: Patch Up"]
_DOOR = [*_GRANARY_WON, "give Wren: Iron Key", f"move {_ALL}: Mill Yard"]
_UNLOCKED = "link Mill Yard: Wheelhouse, unlocked"
SCENES = {
    "start": ([], "go to the chandlery"),
    "late for the shop": (["move Hob, Maud, Zib: Chandlery"], ""),
    "shop": (_SHOP, ""),
    "leaving the shop": (_GEARED, "go to the market square"),
    "square": (_SQUARE, "go to the mill yard"),
    "late for the weevils": ([*_SQUARE, "move Hob, Maud, Zib: Mill Yard"], ""),
    "weevils": (_YARD, ""),
    "after the weevils": (_YARD_WON, "go to the granary"),
    "late for the foreman": ([*_YARD_WON, "move Hob, Maud, Zib: Granary"], ""),
    "foreman": (_GRANARY, ""),
    "after the foreman": (_GRANARY_WON, "go to the mill yard"),
    "door": (_DOOR, ""),
    "late for the queen": ([*_DOOR, "move Hob, Maud: Wheelhouse", _UNLOCKED], ""),
    "queen": ([*_DOOR, f"move {_ALL}: Wheelhouse"], ""),
}
"""The GM's commands that lead up to each, a round apiece, and what Hob posts there."""


class Row(NamedTuple):
    scene: str
    post: str
    meant: str


def rows(path: Path = POSTS) -> Iterator[Row]:
    scene = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            scene = line.removeprefix("## ")
        elif line and not line.startswith("#"):
            post, _, meant = line.rpartition(" => ")
            yield Row(scene, post, meant)


def reading(row: Row) -> list[str]:
    """What Wren does by the row's post."""
    commands, hobs_post = SCENES[row.scene]
    state = _state_after(tuple(commands))
    game = RoundContext(state, PLUGINS)
    orders = [*_orders(state, "hob", hobs_post), *_orders(state, "wren", row.post)]
    Phases(game, declare(game, orders)).preview()
    return [_brief(act) for act in game.declared.get("Wren", ())]


def is_as_meant(read: list[str], meant: str) -> bool:
    return any(_fits(read, choice.split(", ")) for choice in meant.split(" / "))


def _fits(read: list[str], wanted: list[str]) -> bool:
    if "do?" in wanted:
        read = [action for action in read if action != "do"]
    wanted = [action.removesuffix(" x1").replace(" x1 ", " ") for action in wanted]
    wanted = [action for action in wanted if action not in ("do?", "-")]
    if any(action.startswith("attack") for action in wanted) and "equip Boathook" not in wanted:
        read = [action for action in read if action != "equip Boathook"]  # A blow draws it anyway.
    return len(read) == len(wanted) and all(map(_is_action, _in_order(read), _in_order(wanted)))


def _in_order(actions: list[str]) -> list[str]:
    """It matters only what comes before a move and what after, and gear is put on anywhere."""
    move = next(
        (at for at, action in enumerate(actions) if action.startswith("move")), len(actions)
    )
    gear = sorted(action for action in actions if action.startswith("equip"))
    parts = (actions[:move], actions[move:])
    return [*gear, *(action for part in parts for action in sorted(part) if action not in gear)]


def _is_action(read: str, wanted: str) -> bool:
    if wanted == "attack" or wanted.endswith(("Haymaker", "Pepper Bomb")):
        return read.startswith(wanted) and not any(mark in read for mark in ("?", "!", " x"))
    return read == wanted


def _brief(act: DeclaredAction) -> str:
    if act.verb in ("do", "wait", "guard", "rest", "unlock") and act.status != "refused":
        return act.verb
    if act.verb == "move":
        what = act.room.name if act.room else "?"
    elif act.verb in ("attack", "help"):
        what = act.target.name if act.target else "?"
    else:
        what = act.item or (act.skill.name if act.skill else "all")
        amount = act.amounts.get(what, 1)
        if amount != 1 and act.verb != "take":
            what += f" x{amount}"
        if act.target and act.target is not act.actor and act.verb in ("use", "give"):
            what += f" > {act.target.name}"
    is_doubtful = act.unclear or (act.verb == "attack" and act.target and act.target.player)
    return f"{act.verb} {what}{'?' if is_doubtful else ''}{'!' if act.status == 'refused' else ''}"


def _orders(state: State, account: str, post: str) -> list[Order]:
    found = read_post(read_bbcode(post), vocabularies(state)(account)).items
    return [Order(each.what, account, account, account) for each in found]


@cache
def _state_after(commands: tuple[str, ...]) -> State:
    world = ready_world("eelford").read_text(encoding="utf-8")
    sheets = [
        f"--- {name.lower()}\nName: {name}\nCreature: {kind}\n" for name, kind in _PARTY.items()
    ]
    rounds = [
        f"--- gm\n[gm after {command}] [gm resolve]\n" for command in ("heal Wren: 1", *commands)
    ]
    return Played(f"--- gm\nWelcome.\n--- private\n{world}\n{''.join(sheets + rounds)}").state


def main() -> None:
    table = list(rows(Path(sys.argv[1]) if sys.argv[1:] else POSTS))
    misread = 0
    for row in table:
        read = reading(row)
        if not is_as_meant(read, row.meant):
            misread += 1
            print(f"{row.scene}: {row.post}\n    meant {row.meant}; read {', '.join(read) or '-'}")
    print(f"{misread} of {len(table)} misread")


if __name__ == "__main__":
    main()
