"""Loose words are settled by what is in the room, and talk about the same things stays talk."""

import random

import pytest

from benchmarks.ready_world import SCENES, Row, is_as_meant, reading, rows


@pytest.mark.parametrize("scene", SCENES)
def test_sloppy_posts_are_read_as_meant(scene):
    read = {row: reading(row) for row in rows() if row.scene == scene}
    assert read
    assert {row: got for row, got in read.items() if not is_as_meant(got, row.meant)} == {}


@pytest.mark.parametrize(
    ("scene", "post"),
    [
        ("weevils", "dont throw the bomb"),
        ("weevils", "should i throw the bomb?"),
        ("weevils", "hob, throw the bomb"),
        ("weevils", "that bomb was great"),
        ("weevils", "maud stabs weevil 2"),
        ("weevils", "saving the pie for later"),
        ("weevils", "nice hit Hob!"),
        ("weevils", "great shot, maud"),
        ("weevils", "ouch that hurt"),
        ("weevils", "oh, that hurt"),
        ("shop", "lol pepper bombs, love it"),
        ("shop", "the bell is too dear"),
        ("shop", "look at the boathook"),
        ("shop", "hob buys a rope"),
        ("start", "should we try the chandlery?"),
    ],
)
def test_talk_of_a_thing_changes_no_books(scene, post):
    assert set(reading(Row(scene, post, ""))) <= {"do"}


def test_any_jumble_of_the_scenes_words_is_read_without_an_error():
    dice = random.Random(1)
    marks = ["*", '"', "(", ")", "?", ",", "[b]", "[/b]", "'s", ":"]
    for scene in SCENES:
        words = [word for row in rows() if row.scene == scene for word in row.post.split()]
        for _ in range(25):
            post = " ".join(dice.choices(words + marks * 10, k=dice.randint(1, 14)))
            assert all(isinstance(action, str) for action in reading(Row(scene, post, ""))), post
