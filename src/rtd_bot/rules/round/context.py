"""A game while one round of it is played: a working copy of the state, the dice, the log and the rules in play."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from rtd_bot.model.dice import Dice
from rtd_bot.model.die_names import DieName
from rtd_bot.model.events import Modifier
from rtd_bot.model.items import Item, Skill
from rtd_bot.model.name_matching import fold
from rtd_bot.model.orders import Order
from rtd_bot.model.settings import Settings
from rtd_bot.model.state import Character, Room, State
from rtd_bot.model.statements import Action
from rtd_bot.rules.bookkeeping.records import Narration
from rtd_bot.rules.plugin import RulePlugin, RuleSet
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.round.event_log import Log
from rtd_bot.rules.world.name_index import Names

T = TypeVar("T")
P = TypeVar("P", bound=RulePlugin)

START_ROOM = "Start Room"


class RoundContext:
    def __init__(
        self, state: State, plugins: Iterable[type[RulePlugin]], dice: Dice | None = None
    ) -> None:
        self.state = state.copy()
        if not self.state.rooms:
            self.state.rooms[START_ROOM] = Room(name=START_ROOM, provisional=True)
        self.number = state.round + 1
        self.dice = dice or Dice("", "")
        self.first_edition = self.dice.first_edition
        """See `Round.first_edition`."""
        self.log = Log()
        self.names = Names(self.state)

        # What holds for this round only. A `str` key is a character's name.
        self.ordered: dict[str, tuple[Order, tuple[Action, ...]]] = {}
        """The GM's `act` commands."""
        self.secret_orders: dict[str, tuple[Order, tuple[Action, ...]]] = {}
        """The `secretly` commands."""
        self.free_dice: dict[str, int] = {}
        """The sides of the GM's free dice, by what they are for."""
        self.former_names: list[tuple[Character, str]] = []
        self.narrations: list[Narration] = []
        """The GM's `narrate` commands, whose brackets are booked as the round ends."""
        self.counts_and_strikes: dict[Order, list[Character]] = {}
        """The GM's `count` and `strike` commands, each with whom it names."""
        self.struck_at: list[str] = []
        """The words with which the round's attacks name their targets, some of whom may be new extras."""
        self.counted_in: set[str] = set()
        """Those whom a `count` of the GM's has let into the game."""
        self.declared: dict[str, list[DeclaredAction]] = {}
        """Each character's actions, in the order written."""
        self.given: dict[tuple[str, str], tuple[int, ...]] = {}
        """The dice that the GM has set, by character and kind."""
        self.given_by_name: dict[tuple[str, DieName], Order] = {}
        """The particular dice that the GM has set, each with the command that set it."""
        self.buffs: dict[str, list[tuple[str, Modifier]]] = {}
        """Guard and help, each with the kind of roll that it bears on."""
        self.fresh: set[tuple[str, str]] = set()
        """Effects gained since the actions began."""
        self.threats: list[Callable[[], None]] = []
        """The GM's hazards, saves and resisted effects."""
        self.claims: list[DeclaredAction] = []
        """Those who reach for an item in this phase."""
        self.followers: dict[str, DeclaredAction] = {}
        """Those who wait to see where another goes."""
        self.trails: dict[str, list[Room]] = {}
        """Where each has walked, from the room in which they began."""
        self.copies_in_turn: dict[tuple[str, str, int], deque[Character]] = {}
        """For each group that "a rat" can mean, who is next."""
        self.deciding_blows: dict[str, tuple[str, bool]] = {}
        """For each who will fall or rise as the phase ends: whose entry tells it, and whether in secret."""
        self.attacks: list[tuple[Character, Character, str]] = []
        """Who attacked whom, and where."""
        self.state_version = 0
        """How often a player character has fallen or risen, so that what was remembered of them can lapse."""
        self.under_way = False
        """The set-up is over and the actions have begun."""
        self.actions_done = False
        self.unseen = False
        """A secret action is being played."""
        self.previewing = False
        """The actions are only being previewed, so nobody learns anything by them."""
        self.on_subjects_found: Callable[[Iterable[Character]], None] = lambda characters: None
        """Is told whom a command names, before the command changes them."""

        self._deferred: list[tuple[str, bool, Callable[[], None]]] = []
        self._piles: dict[str, tuple[tuple[str, ...], Counter[str]]] = {}
        self._memo: dict[object, Any] = {}
        self._by_kind = {kind: kind(self) for kind in plugins}
        self.all_plugins = tuple(self._by_kind.values())
        """Those that are off too. `plugins` has the ones in play."""
        self.change_settings(state.settings)

    @property
    def settings(self) -> Settings:
        return self.state.settings

    def change_settings(self, settings: Settings) -> None:
        self.state.settings = settings
        self.plugins = [plugin for plugin in self.all_plugins if settings.has(plugin.needs)]
        self.rules = next(plugin for plugin in self.plugins if isinstance(plugin, RuleSet))

    def plugin(self, kind: type[P]) -> P:
        found = self._by_kind[kind]
        assert isinstance(found, kind)
        return found

    def later(self, job: Callable[[], None]) -> None:
        """Do something as the phase ends, so that it does not bear on actions that are simultaneous with its cause."""
        self._deferred.append((self.log.entry, self.log.secret, job))

    def settle(self) -> None:
        """Do all that was put off until `later`."""
        while self._deferred:
            deferred, self._deferred = self._deferred, []
            for entry, secret, job in deferred:
                with self.log.under(entry, secret=secret):
                    job()

    def end_phase(self) -> None:
        self.settle()
        self.forget()
        if not self.previewing:
            self._reveal()
        for plugin in self.plugins:
            plugin.end_phase()
        self.settle()

    def _reveal(self) -> None:
        """Where a player character is, neither the room nor those in it are secret any more."""
        occupied = {who.room for who in self.characters if who.player is not None}
        for name in occupied:
            room = self.state.rooms[name]
            room.seen, room.secret = True, False
        for who in self.characters:
            if who.secret and who.room in occupied:
                who.secret = False

    def remember(self, key: object, work: Callable[[], T]) -> T:
        """Work something out once a phase, so that a round's cost grows with its size and no faster."""
        if key not in self._memo:
            self._memo[key] = work()
        value: T = self._memo[key]
        return value

    def forget(self) -> None:
        """Drop all that `remember` has kept."""
        self._memo.clear()

    @property
    def characters(self) -> Iterable[Character]:
        return self.state.characters.values()

    def players(self) -> list[Character]:
        """The player characters who are not slain."""
        return [who for who in self.characters if who.player is not None and who.state != "slain"]

    def awaited(self, who: Character) -> bool:
        if who.player is None or who.player in self.state.banned:
            return False
        return who.state == "standing" and not who.away

    def room_of(self, who: Character) -> Room:
        return self.state.rooms[who.room]

    def lying_in(self, room: Room) -> Counter[str]:
        """How many of each item lie there. A pile is counted once, however many reach for it."""
        pile, counts = self._piles.get(room.name, ((), Counter()))
        if pile is not room.items:
            counts = Counter(room.items)
            self._piles[room.name] = (room.items, counts)
        return counts

    def occupants(self, room: str) -> list[Character]:
        """Who was in a room as the phase began, in the order in which they entered the game."""
        return self.remember("occupants", self._by_room).get(room, [])

    def _by_room(self) -> dict[str, list[Character]]:
        rooms: dict[str, list[Character]] = {}
        for who in self.characters:
            rooms.setdefault(who.room, []).append(who)
        return rooms

    def standing_players(self, room: str) -> list[Character]:
        def find() -> list[Character]:
            return [who for who in self.players_in(room) if who.state == "standing"]

        return self.remember(("standing", room, self.state_version), find)

    def players_in(self, room: str) -> list[Character]:
        return self.remember(
            ("players", room),
            lambda: [who for who in self.occupants(room) if who.player is not None],
        )

    def hostiles(self, room: str) -> list[Character]:
        def find() -> list[Character]:
            return [who for who in self.occupants(room) if who.hostile and who.state == "standing"]

        return self.remember(("hostiles", room), find)

    def in_peril(self, room: Room) -> bool:
        if room.danger:
            return room.danger == "peril"
        return room.brawl or bool(self.hostiles(room.name))

    def imperilled(self, who: Character) -> bool:
        """Monsters are no peril to themselves, so with no player about one walks without a roll."""
        room = self.room_of(who)
        if who.hostile and not self.standing_players(room.name):
            return room.danger == "peril"
        return self.in_peril(room)

    def watched(self, who: Character) -> bool:
        """Whether the players may learn what a character does where it is."""
        if self.unseen:
            return False
        if who.player is not None:
            return True
        return bool(self.players_in(who.room)) or not (who.secret or self.room_of(who).secret)

    def unexplored(self, room: Room) -> bool:
        """Whether the room, or anyone in it, is still a secret."""

        def holds_a_secret() -> bool:
            return any(who.secret for who in self.occupants(room.name))

        return room.secret or self.remember(("holds a secret", room.name), holds_a_secret)

    def place(self, who: Character, room: Room, *, on_foot: bool = False) -> None:
        left = self.state.rooms.get(who.room)
        who.room = room.name
        for plugin in self.plugins:
            plugin.entered(who, left if on_foot else None)

    def set_state(
        self, who: Character, state: Literal["standing", "incapacitated", "slain"]
    ) -> None:
        has_fallen = who.state == "standing" and state != "standing"
        who.state = state
        if who.player is not None:
            self.state_version += 1
        if has_fallen:
            for plugin in self.plugins:
                plugin.fell(who)

    def item(self, name: str) -> Item:
        """An item that nobody defined is a plain one."""
        return self.state.items.get(fold(name)) or Item(name=name)

    def skill(self, name: str) -> Skill:
        return self.state.skills.get(fold(name)) or Skill(name=name)
