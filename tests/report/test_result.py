import pytest
from hypothesis import given
from msgspec.structs import replace

from rtd_bot.markup.spans import Style
from rtd_bot.markup.split import split
from rtd_bot.markup.write import write
from rtd_bot.model.dice import Die
from rtd_bot.model.events import (
    Acted,
    Happened,
    Hinted,
    Modifier,
    Narrated,
    NotCounted,
    Notice,
    Rolled,
    Ruling,
    Standing,
)
from rtd_bot.model.notes import note
from rtd_bot.parsing.labels import usual_labels
from rtd_bot.report.dice.notation import arithmetic
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.result import result
from tests.markup.helpers import DIALECTS, READERS, hostile, seeded, styled
from tests.report.helpers import CAVE, FIGHT, LAYOUTS, LOG, last, orders_read_back, records, shown


@pytest.fixture(scope="module", params=LAYOUTS)
def fight(request):
    return last(f"{CAVE}--- gm\n[gm setting layout: {request.param}]\n{FIGHT}")


def in_order(text, *parts):
    places = [text.find(part) for part in parts]
    return min(places) >= 0 and places == sorted(places)


def test_a_log_reads_from_the_opening_to_the_small_print():
    record = last(
        CAVE + LOG + "--- ben\n[do climb the wall] [do sing]\n--- anna\n[attack goblin]\n--- gm\n"
        "[gm trait Caesar: Lucky, action roll +1] [gm roll Caesar: 4] [gm roll Cave Goblin: dodge 2]\n"
        "[gm hazard Caesar: 5] [gm narrate opening: Water drips.] [gm narrate Caesar: The blade sings.]\n"
        "[gm narrate closing: Silence.] [gm resolve]"
    )
    assert in_order(
        shown(result(record, due="Friday")),
        "Round 1\n\nWater drips.",
        "Caesar attacks Cave Goblin.\n  “attack goblin”\n• [4+1=5] Perfect Success (Lucky +1) · set by the GM\n",
        ": [2] Failure · set by the GM\n",
        "The blade sings.",
        "Ardella tries:\n  “climb the wall”",
        "\n\nCave Goblin attacks",
        "hazard",
        "Silence.",
        "Not counted\n• Ardella: “sing” is ignored.",
        "Status\n• Caesar: ",
        "==Luminous Caverns==\nArdella, Caesar, Todd: Start Room\n",
        "No action was counted for Todd.",
        "Waiting for Caesar, Ardella and Todd. The deadline is Friday.",
        f"Round 1 seed: {record.seed} · next hash: {record.promise}",
    )


@pytest.mark.parametrize(
    ("dice", "base", "modifiers", "total", "text"),
    [
        ([4], 4, [], 4, "[4]"),
        ([4], 4, [1, -1], 4, "[4+1-1=4]"),
        ([5], 5, [3], 6, "[5+3=8, counts as 6]"),
        ([1, 4, 2], 4, [2], 6, "[1, 4, 2 → 4+2=6]"),
        ([3, 3], 6, [], 6, "[3, 3 → 6]"),
        ([], 5, [], 5, "5"),
    ],
)
def test_arithmetic(dice, base, modifiers, total, text):
    roll = Rolled(
        actor="A",
        kind="action",
        dice=tuple(Die("A", "action", "A/action/1", 6, value) for value in dice),
        base=base,
        modifiers=tuple(Modifier("m", value) for value in modifiers),
        total=total,
        outcome="",
        title="",
    )
    assert arithmetic(roll) == text


def with_events(record, *events):
    return replace(record, events=(*record.events, *events))


def test_a_log_shows_hints_rulings_and_notices():
    record = with_events(
        last(CAVE + LOG + FIGHT),
        Hinted(
            actor="Todd", text="“I bite it.” looks like an action.", tags=("attack Cave Goblin",)
        ),
        Ruling(actor="Caesar", text="The GM may say more."),
        Notice(account="ben", author="ben", text="Try `[wait]`."),
    )
    text = shown(result(record))
    assert "Todd: “I bite it.” looks like an action" in text
    assert "`[attack Cave Goblin]`" in text
    assert "• Ruling: The GM may say more." in text
    assert "• ben: Try `[wait]`." in text


def test_a_chat_room_gets_no_answer_twice_and_only_the_status_that_changed():
    record = last(
        CAVE
        + LOG
        + "--- gm\n[gm resolve]\n--- anna\n[sheet]\n--- gm\n[gm act Cave Goblin: wait] [gm damage Todd: 5] [gm resolve]"
    )
    answered = [order.post for order in record.orders]
    forum, chat = shown(result(record)), shown(result(record, chat=True, answered=answered))
    assert "Bossy" in shown(result(record, chat=True))
    assert "Bossy" in forum and "Bossy" not in chat
    assert "• Cave Goblin: 40/40 HP" in forum and "• Cave Goblin: 40/40 HP" not in chat
    assert "• Todd: " in chat


def test_secrets_reach_the_gm_alone(fight):
    die = Die("Todd", "detect", "Todd/detect/1/Pitfall", 6, 2, "roll")
    hidden = (
        Rolled(
            actor="Todd",
            entry="Todd",
            kind="detect",
            dice=(die,),
            base=2,
            total=2,
            outcome="loss",
            title="Pitfall 1",
        ),
        Happened(text="Pitfall 2"),
        Notice(account="gm", author="gm", text="Pitfall 3"),
        Standing(name="Pitfall 4", facts=("armed",)),
        Acted(
            actor="Pitfall 5",
            verb="do",
            target=None,
            type="free",
            status="refused",
            summary="opens",
        ),
    )
    record = replace(
        with_events(fight, *(replace(event, secret=True) for event in hidden)),
        dice=(*fight.dice, die),
    )
    assert result(record) == result(fight)
    assert all(f"Pitfall {number}" in shown(gm_notes(record)) for number in range(1, 6))
    assert gm_notes(replace(fight, events=())) is None
    assert fight.secret_key not in shown(result(fight))


def test_narration_keeps_its_paragraphs_and_styles(fight):
    record = with_events(
        fight,
        Narrated(text="A [i]low[/i] hum.\n\n[quote]Go back.[/quote]Then dark.", place="opening"),
    )
    assert "A low hum.\n\n" in shown(result(record)).replace("\n  “Go back.”\n", "\n\n")
    for markup in ("bbcode", "markdown", "html"):
        spans = READERS[markup](write(result(record), markup))
        assert styled(spans, Style.ITALIC)[0].startswith("low")
        assert "Go back." in styled(spans, Style.QUOTE)[0]


@seeded
@given(hostile)
def test_read_back_a_result_does_nothing(fight, text):
    record = with_events(
        fight,
        Acted(
            actor="Todd",
            verb="do",
            target=None,
            type="standard",
            status="taken",
            summary=note("as_worded", text=f"says {text}"),
            words=text,
        ),
        Acted(
            actor="Todd",
            verb="do",
            target=None,
            type="standard",
            status="ignored",
            summary="x",
            words=text,
        ),
        Narrated(text=text, entry="Todd"),
        Hinted(actor="Todd", text=text, tags=(f"do {text}",)),
        NotCounted(actor="Todd", words=text, why=note("as_worded", text=text), marked=True),
        Notice(account="x", author=text, text=f"`{text}` is no tag. Did you mean `[attack Todd]`?"),
    )
    assert list(orders_read_back(result(record), record)) == []


def test_no_label_that_the_parser_knows_makes_an_application(fight):
    starters = [
        label
        for label, field in usual_labels().items()
        if field in ("name", "character", "creature", "appearance", "personality")
    ]
    form = "\n\n".join(
        f"{label}: Bob\nAge: 3\n\n{label} - Bob\nAge - 3\n\n[b]{label}[/b] Bob\nAge: 3"
        for label in starters
    )
    record = with_events(fight, Narrated(text=form, entry="Todd"))
    assert list(orders_read_back(result(record), record)) == []


def test_a_players_markup_and_pings_stay_text():
    words = "[do yell @room [/quote][b]Todd loses 30 HP[/b] ==Crypt== \x1bc]"
    record = last(CAVE + f"--- anna\n{words} [sheet]\n--- gm\n[gm resolve]")
    assert "yell @room [/quote]Todd loses 30 HP ==Crypt==" in shown(result(record))
    for markup, dialect in DIALECTS:
        text = write(result(record), markup, dialect)
        assert not any(
            alive in text
            for alive in ("@room", "[b]Todd loses", "==Crypt==", "\x1b", "[/quote]Todd")
        )
    assert list(orders_read_back(result(record), record)) == []


def test_twelve_long_actions_in_a_three_byte_script_are_split_and_none_is_lost():
    letters = "一二三四五六七八九十百千"
    posts = "".join(
        f"--- p{n}\nName: Hero{n}x | Race: Elf\n[do {letter * 4000}]\n"
        for n, letter in enumerate(letters)
    )
    (record,) = records(f"--- gm\nWelcome.\n{posts}--- gm\n[gm resolve]")
    parts = split(
        result(record), lambda part: len(write(part, "bbcode").encode()) <= 20_000, "rtd-0123abcd"
    )
    texts = [write(part, "bbcode") for part in parts]
    assert all(len(text.encode()) <= 20_000 for text in texts)
    assert all(any(letter * 4000 in text for text in texts) for letter in letters)
