"""The names and settings that the parser may consult while it reads one account's post."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rtd_bot.model.settings import Settings


class WayOut(Struct, frozen=True):
    """A way out of the speaker's room."""

    room: str
    is_new: bool = False
    """No player has been there."""
    is_locked: bool = False
    is_passable: bool = True
    """It is open, or a player in the room has its key."""
    has_players: bool = False
    signs: frozenset[str] = frozenset()
    """The words that the rooms' descriptions use of it, such as "steps" and "up"."""
    enemies: tuple[str, ...] = ()
    """Those beyond it of whom the players know."""
    lying: frozenset[str] = frozenset()
    locked_beyond: tuple[str, ...] = ()
    """The rooms that are locked off from the one that it leads to, if the players have been there."""


class OwnCompanion(Struct, frozen=True):
    """One of those who follow the speaker."""

    name: str
    creature: str = ""
    carried: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


class Vocabulary(Struct, frozen=True, kw_only=True):
    """Every tuple of names includes aliases. One round's vocabularies share their tuples, so caching on them pays."""

    speaker: tuple[str, ...] = ()
    """What the author's character is called. Empty if the account has none."""
    author: str = ""
    """The display name of the account."""
    gm: bool = False
    """The author is a GM, of whose words only tags count as actions."""
    players: tuple[str, ...] = ()
    """Where an action is enough to join, also the accounts that have posted and have no character yet."""
    npcs: tuple[str, ...] = ()
    hostile: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()
    """What the NPCs are, such as "snake", and the names of extras."""
    rooms: tuple[str, ...] = ()
    carried: tuple[str, ...] = ()
    loot: tuple[str, ...] = ()
    """Items that lie in rooms."""
    skills: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()
    """The NPCs who follow a player. The rules judge whether one takes the speaker's orders."""
    own_companions: tuple[OwnCompanion, ...] = ()
    money: tuple[str, ...] = ()
    """The counters that are money."""
    traders: tuple[str, ...] = ()
    wares: tuple[str, ...] = ()
    """What the traders sell."""
    shop: str = ""
    """The room that is "the shop", if just one has a trader."""
    at_shop: bool = False
    """A trader is in the speaker's room."""
    keys: tuple[str, ...] = ()
    """The items that open a lock."""
    here: str = ""
    """The speaker's room."""
    ways: tuple[WayOut, ...] = ()
    """Empty in a game that has no doors."""
    lying: frozenset[str] = frozenset()
    """The items and the money on the floor of the speaker's room."""
    enemies: tuple[str, ...] = ()
    """Those who stand in the speaker's room."""
    weakest: str = ""
    """The one of them that is most hurt."""
    last_target: str = ""
    """Whom the speaker named in last round's attack."""
    gear: tuple[str, ...] = ()
    """The items that are worn or held."""
    spare_gear: tuple[str, ...] = ()
    """Those of them that have a free slot to go in."""
    weapons: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()
    """The items that are used up to do somebody good."""
    mends: tuple[str, ...] = ()
    """The skills that heal."""
    bombs: tuple[str, ...] = ()
    """The items that go off when they are thrown."""
    charms: tuple[str, ...] = ()
    """The items that summon or grant something, in whatever way they are worked."""
    own_signs: dict[str, list[str]] = {}
    """For a word such as "weapon", the carried items that it describes."""
    room_signs: dict[str, list[str]] = {}
    """The same of the wares, and of the players in the speaker's room."""
    nearby: frozenset[str] = frozenset()
    """The players in the speaker's room."""
    in_fight: bool = False
    """A hostile NPC stands in the speaker's room."""
    parts: frozenset[str] = frozenset()
    """The parts of a campaign that the game uses: see `Verb.part`."""
    mentions: dict[str, str] = {}
    """The character of each account, by the account's id and by its display name."""
    form: tuple[str, ...] = ()
    """The labels of the GM's own sheet."""
    chat: bool = False
    """The game is played in a room, where other bots may take commands too."""
    unmarked: Literal["count", "ask", "ignore"] = "ask"
    """What becomes of an action with no mark."""
    settings: Settings = field(default_factory=Settings)

    def arriving_by(self, way: WayOut) -> "Vocabulary":
        """For the words that follow a move in the same post. A new room may hold anybody."""
        at_shop = way.room == self.shop
        return replace(
            self,
            enemies=way.enemies,
            in_fight=bool(way.enemies) or (way.is_new and not at_shop),
            at_shop=at_shop,
            lying=self.lying | way.lying,
            ways=(*self.ways, *(WayOut(room, is_locked=True) for room in way.locked_beyond)),
        )

    @property
    def has_doors(self) -> bool:
        """Whether the GM has built a world, in which few things are left to narration."""
        return bool(self.ways)

    @property
    def exits(self) -> list[str]:
        return [way.room for way in self.ways]

    @property
    def locked_exits(self) -> list[str]:
        return [way.room for way in self.ways if way.is_locked]

    @property
    def new_exits(self) -> list[str]:
        return [way.room for way in self.ways if way.is_new]

    @property
    def ways_in(self) -> list[str]:
        """Where "go in" may lead: after the others into the shop, or else somewhere new."""
        shops = [way.room for way in self.ways if way.room == self.shop and way.has_players]
        return shops or self.new_exits

    @property
    def reads_scene(self) -> bool:
        """Whether the books say enough of the room to settle loose words."""
        has_scene = bool(self.ways or self.at_shop or self.enemies)
        return has_scene and self.settings.open_world and self.settings.rules != "email dungeon"
