"""The lists in grammar/ are edited by hand, and a slip in one would only show as a frame that never fits."""

import re

from rtd_bot.model.verbs import VERBS
from rtd_bot.parsing.grammars import sections, shipped

LINES = [line for line in shipped("frames.txt").splitlines() if not line.startswith("#")]
FRAMES = [[column.strip() for column in line.split("|")] for line in LINES if "|" in line]
GROUPS = dict(line.split(" = ") for line in LINES if " = " in line)


def choices(text):
    return {
        word
        for choice in re.split("[/+]", text)
        if choice
        for word in GROUPS.get(choice, choice).split("/")
    }


def test_frames_use_only_classes_kinds_and_meanings_that_exist():
    words = sections("words.txt")
    kinds = {
        *sections("nouns.txt"),
        *words,
        "npc",
        "player",
        "self",
        "room",
        "carried",
        "loot",
        "skill",
    }
    kinds |= {"owned", "yours", "part", "unknown", "proper", "another", "*"}
    kinds |= {"trader", "ware", "on-sale", "bomb", "charm", "sum", "no-sum", "several", "ordered"}
    prepositions = {
        word.replace(" ", "-") for word in (*words["preposition"], *words["particle"], "to-do", "*")
    }
    for classes, parts, result in FRAMES:
        meaning, *flags = result.split()
        assert set(flags) <= {"open", "fight", "key", "spoils", "everything", "follows", "heals"}
        assert set(classes.split("/")) <= {*sections("verbs.txt"), "*", "none", "unlisted"}
        assert meaning in (
            *VERBS,
            "effort",
            "deed",
            "step",
            "pastime",
            "gesture",
            "talk",
            "thought",
        )
        for part in set(parts.split()) - {"alone"}:
            before, _, after = part.lstrip("!").partition("=")[0].rpartition(":")
            assert choices(before) <= prepositions and choices(after) <= kinds, part


def test_entries_are_in_lower_case_and_separated_alike():
    for name in ("words.txt", "verbs.txt", "nouns.txt", "labels.txt", "scene.txt"):
        entries = [entry for words in sections(name).values() for entry in words]
        assert [
            entry
            for entry in entries
            if entry != entry.lower().strip() or "," in entry or not entry
        ] == []


def test_the_scenes_cues_stand_only_for_headings_that_exist():
    lists = {"verb": "verbs.txt", "noun": "nouns.txt", "small": "words.txt"}
    entries = [entry for words in sections("scene.txt").values() for entry in words]
    references = [entry.split(":") for entry in entries if ":" in entry]
    assert references
    assert [(kind, name) for kind, name in references if name not in sections(lists[kind])] == []
