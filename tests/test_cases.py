"""Plays every case in cases/. `## name | scene` starts one, and each `?? expression` must be true of its game."""

from pathlib import Path

import pytest

from rtd_bot import api

CASES = Path(__file__).with_name("cases")


def sections(path):
    for block in ("\n" + path.read_text(encoding="utf-8")).split("\n## ")[1:]:
        head, *lines = block.split("\n")
        name, _, scene = (part.strip() for part in head.partition("|"))
        posts = "\n".join(line for line in lines if not line.startswith("?? ")).strip() + "\n"
        yield name, scene, posts, [line[3:] for line in lines if line.startswith("?? ")]


def scenes():
    found = {"": ""}
    for path in sorted(CASES.glob("scenes*.txt"), key=lambda path: len(path.name)):
        for name, base, posts, _ in sections(path):
            found[name] = found[base] + posts
    return found


def vocabulary(game):
    """What a check may ask. `n` is a round's number, and the last round if left out."""
    rounds, characters = game["rounds"], game["characters"]

    def of(key, field, value, n=0):
        return [entry for entry in rounds[n - 1][key] if entry[field] == value]

    def rolls(actor, kind="action", n=0):
        return [roll for roll in of("rolls", "actor", actor, n) if roll["kind"] == kind]

    return {
        "rounds": rounds,
        "characters": characters,
        "who": lambda name: characters[name],
        "hp": lambda name: characters[name]["hp"],
        "result": lambda: rounds[-1]["result"],
        "acts": lambda actor: [f"{each['verb']} {each['status']}" for each in of("actions", "actor", actor)],
        "targets": lambda actor: [each["target"] for each in of("actions", "actor", actor)],
        "rolls": rolls,
        "dice": lambda *which: [roll["dice"] for roll in rolls(*which)],
        "totals": lambda *which: [roll["total"] for roll in rolls(*which)],
        "outcomes": lambda *which: [roll["outcome"] for roll in rolls(*which)],
        "ruled": lambda actor: bool(of("rulings", "actor", actor)),
        "hinted": lambda actor: bool(of("hints", "actor", actor)),
        "notices": lambda author: of("notices", "author", author),
        "noticed": lambda author: bool(of("notices", "author", author)),
    }


SCENES = scenes()


@pytest.mark.parametrize(
    ("posts", "checks"),
    [
        pytest.param(SCENES[scene] + posts, checks, id=f"{path.stem}: {name}")
        for path in sorted(CASES.glob("*.cases"))
        for name, scene, posts, checks in sections(path)
    ],
)
def test_case(posts, checks, tmp_path):
    transcript = tmp_path / "game.txt"
    transcript.write_text(posts, encoding="utf-8")
    assert checks
    for seed in ("one", "two"):
        game = api.replay(transcript, seed=seed)
        for check in checks:
            assert eval(check, vocabulary(game)), "\n\n".join([check, *(each["result"] for each in game["rounds"])])
