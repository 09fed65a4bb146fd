import io
from itertools import combinations, pairwise
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from rtd_bot.markup.bbcode import read_bbcode
from rtd_bot.markup.write import write
from rtd_bot.parsing.post import read_post
from rtd_bot.referee.jobs import inspect
from rtd_bot.report.map.drawing import Text, draw
from rtd_bot.report.map.image import is_map, png, svg
from rtd_bot.report.map.layout import lay_out
from rtd_bot.report.map.text import map_text
from rtd_bot.rules.views.map_data import Atlas, Place, Way, atlas
from tests.helpers import Table

SHEET = "Name: Ysolde\nStrength: 3\nCharisma: 2\nWisdom: 2\nGear: rope, hat, pot, awl, net\n"
VIRTUES = "Faith: luck\nHope: rain\nLove: maps"


def dungeon(name="1"):
    table = Table(
        cast={},
        world="[gm rules: email dungeon] [gm room Porch] [gm room Hall] [gm link Porch: Hall]",
        name=name,
    )
    table.say("ann", SHEET + VIRTUES)
    return table


def everything_on(shown):
    """All that a map says, in any of its forms. A PNG is painted from the same drawing."""
    drawing = draw(shown, "Map")
    words = " ".join(shape.words for shape in drawing.shapes if isinstance(shape, Text))
    return " ".join(
        [
            words,
            svg(drawing),
            *(write(map_text(shown, "Map"), markup) for markup in ("text", "html")),
        ]
    )


def public_map(table):
    return everything_on(atlas(inspect.players_world(table.session())[0]))


def room(name, **parts):
    blank = {"players": (), "npcs": (), "terrain": (), "traps": (), "points": ()}
    return Place(name=name, area="Keep", seen=True, **blank | parts)


SECRETS = {
    "Zroom": "room Zroom{n}\nlink {place}: Zroom{n}\nterrain Zroom{n}: Zmud, Zice\nnpc Zlurker{n}: in Zroom{n}",
    "Zarea": "area Zarea{n}\nroom Zden{n}\nlink Zden{n}: {place}, fatigue 2",
    "Ztrap": "trap {place}: Ztrap{n}, tn 99",
    "Zpoint": "point {place}: Zpoint{n}, Zchange follows",
    "Zdrive": "npc Guard{n}: in {place}\ndrive Guard{n}: kill Zdrive{n}, eat Ysolde\nplan Guard{n}: Zplan",
}
STEPS = st.tuples(st.sampled_from([*SECRETS, "play", "draft"]), st.sampled_from(["Porch", "Hall"]))


@settings(max_examples=25)
@given(st.lists(STEPS, min_size=1, max_size=8), st.uuids())
def test_no_secret_appears_in_a_public_map(tmp_path_factory, steps, name):
    table = dungeon(f"{name}{tmp_path_factory.mktemp('game').name}")
    hidden = set()
    for n, (step, place) in enumerate(steps):
        if step in SECRETS:
            table.gm(SECRETS[step].format(n=n, place=place))
            hidden.add(f"{step}{n}")
        else:
            table.say("ann", f"[move {place}]")
            table.resolve(post=step == "play")
        shown = public_map(table)
        assert "Ysolde" in shown
        assert "Z" not in shown
    whole = everything_on(atlas(inspect.world(table.session()), gm=True))
    assert all(secret in whole for secret in hidden)


def test_a_room_comes_onto_the_map_only_when_its_round_is_published():
    table = dungeon()
    table.play(ann="[wait]")
    table.say("ann", "[move Hall]")
    table.resolve()
    assert "Hall" not in public_map(table)
    table.gm("publish", post=True)
    assert "Hall — Ysolde is here. It leads to Porch." in public_map(table).replace("\u2060", "")


def test_a_private_move_stays_off_the_map_until_a_result_tells_of_it():
    table = dungeon()
    table.play(ann="[wait]")
    table.gm("room Oubliette\nmove Ysolde: Oubliette\nnpc Wight: in Porch")
    assert "Oubliette" not in public_map(table)
    assert "Wight" not in public_map(table)
    table.play(ann="[wait]")
    assert "Oubliette" in public_map(table)


def test_a_waiting_resolve_is_not_tried_out_on_the_map():
    table = dungeon()
    table.gm("trap Hall: Ztrap, tn 0")
    for account, text in (("ann", "[move Hall]"), ("gm", "[gm resolve]"), ("ann", "[wait]")):
        table.say(account, text)
    assert "Ztrap" not in public_map(table)


def test_a_pasted_map_gives_no_order():
    shown = Atlas(
        (room("==Crypt==", players=("[gm kill Tam]",)), room("Hall", players=("Tam",))), (), ()
    )
    assert read_post(read_bbcode(write(map_text(shown, "Map"), "bbcode")), None).items == ()


def test_names_stay_text_in_the_picture():
    name = "<script>x</script>&\x1b[2J\x00"
    root = ElementTree.fromstring(svg(draw(Atlas((room(name),), (), ()), name)))
    assert {element.tag.partition("}")[2] for element in root.iter()} == {
        "svg",
        "metadata",
        "title",
        "rect",
        "text",
    }
    assert "<script>x</script>&" in [element.text for element in root.iter()]


def test_the_png_is_a_picture_of_the_drawing():
    drawing = draw(
        Atlas((room("Porch", players=("Émile",)), room("Hall")), (Way("Porch", "Hall"),), ()), "Map"
    )
    data = png(drawing)
    picture = Image.open(io.BytesIO(data))
    assert abs(picture.width - drawing.width * 1.5) <= 1
    assert (0x0F, 0x6B, 0x5F) in [colour for _, colour in picture.getcolors(100_000)]
    assert is_map(data[:1000])
    assert is_map(svg(drawing).encode()[:1000])


def test_a_map_without_rooms_says_so():
    assert everything_on(Atlas((), (), ())).count("The players have seen no room yet.") == 4


@st.composite
def graphs(draw):
    sizes = draw(
        st.lists(st.tuples(st.integers(20, 300), st.integers(20, 200)), min_size=2, max_size=14)
    )
    return sizes, draw(
        st.lists(
            st.sampled_from(list(combinations(range(len(sizes)), 2))), unique=True, max_size=25
        )
    )


@given(graphs())
def test_no_box_overlaps_another_or_has_a_line_through_it(graph):
    sizes, links = graph
    layout = lay_out(sizes, links, 48)

    def reaches(box, x, y, width=0, height=0):
        (own_x, own_y), (own_width, own_height) = layout.centres[box], sizes[box]
        return (
            abs(own_x - x) < (own_width + width) / 2 - 0.01
            and abs(own_y - y) < (own_height + height) / 2 - 0.01
        )

    for one, other in combinations(range(len(sizes)), 2):
        assert not reaches(one, *layout.centres[other], *sizes[other])
    for (one, other), line in layout.lines.items():
        assert reaches(one, *line[0], 1, 1)
        assert reaches(other, *line[-1], 1, 1)
        for (x1, y1), (x2, y2) in pairwise(line):
            points = [(x1 + (x2 - x1) * n / 8, y1 + (y2 - y1) * n / 8) for n in range(9)]
            assert not any(reaches(box, *point) for box in layout.centres for point in points)
    assert set(layout.lines) == set(links)


def test_a_very_long_or_very_wide_dungeon_is_drawn():
    for links in ([(n, n + 1) for n in range(1199)], [(0, n) for n in range(1, 1200)]):
        assert len(lay_out([(80, 40)] * 1200, links, 48).centres) == 1200


def crossings(layout):
    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    stretches = [stretch for line in layout.lines.values() for stretch in pairwise(line)]
    pairs = combinations(stretches, 2)
    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in pairs
    )


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=25))
def test_no_lines_cross_in_a_dungeon_without_loops(choices):
    links = [(choice % box, box) for box, choice in enumerate(choices, 1)]
    assert crossings(lay_out([(80, 40)] * (len(links) + 1), links, 48)) == 0


def test_no_lines_cross_in_a_grid_a_ring_or_a_fan():
    grid = [(n, n + 1) for n in range(20) if n % 5 < 4] + [(n, n + 5) for n in range(15)]
    ring = [(n, (n + 1) % 7) for n in range(7)]
    fan = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 3), (1, 4), (2, 4)]
    assert [crossings(lay_out([(80, 40)] * 20, links, 48)) for links in (grid, ring, fan)] == [
        0,
        0,
        0,
    ]


def test_a_line_breaks_between_names():
    table = Table(world="[gm room Yard] [gm npc Weevil: x3]")
    table.play(gm="[gm resolve]")
    shapes = draw(atlas(table.state, gm=True), "Map").shapes
    lines = [shape.words for shape in shapes if isinstance(shape, Text)]
    assert [line for line in lines if "Weevil" in line] == ["Weevil 1, Weevil 2,", "Weevil 3"]
