"""Simulated players play many seeded rounds of each rule set, and every invariant is checked.

    python -m scripts.simulate [--rounds 10000] [--first-seed 0] [--rules "email dungeon"]

A game that fails is written out, post by post, to the folder that the last line names.
"""

import argparse
import gc
import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.reliability.invariants import CHANCE, deviations
from tests.reliability.phrases import RULE_SETS
from tests.reliability.simulation import Simulation


def simulate(rules: str, seeds: range, length: int, failures: Path) -> bool:
    counts: Counter[str] = Counter()
    faces: Counter[int] = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as home:
            os.environ["RTD_BOT_HOME"] = home
            game = Simulation(rules, seed)
            try:
                game.play(length)
            except Exception as error:
                counts["failed games"] += 1
                print(f"{rules}, seed {seed}, {game.way}: {error!r:.200}", flush=True)
                story = "\n".join([*game.script, traceback.format_exc()])
                (failures / f"{rules.replace(' ', '-')}-{seed}.txt").write_text(story, encoding="utf-8")
        counts += game.counts
        faces += game.audit.faces
        if (seed - seeds.start) % 20 == 19:
            print(f"{rules}: {counts['rounds']:,} rounds so far", file=sys.stderr, flush=True)
    furthest = max(map(abs, deviations(faces)))
    shares = " ".join(f"{faces[face] / faces.total():.4f}" for face in range(1, 7))
    print(f"{rules}: {len(seeds)} games, " + ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    print(f"  {faces.total():,} dice: {shares}; at most {furthest:.1f} standard deviations from a sixth", flush=True)
    return not counts["failed games"] and furthest < CHANCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=10_000, help="of each rule set")
    parser.add_argument("--length", type=int, default=50, help="the rounds of one game")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rules", choices=RULE_SETS, action="append")
    options = parser.parse_args()
    gc.set_threshold(50_000)  # As the command line does.
    seeds = range(options.first_seed, options.first_seed + max(options.rounds // options.length, 1))
    failures = Path(tempfile.mkdtemp(prefix="rtd-bot-simulation-"))
    passed = [simulate(rules, seeds, options.length, failures) for rules in options.rules or RULE_SETS]
    if any(failures.iterdir()):
        print(f"The games that failed are in {failures}")
    else:
        failures.rmdir()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
