"""What the GM has made of a game's world, as lists to choose from."""

from typing import NamedTuple

from rtd_bot.model.items import Ability, Item, Trait
from rtd_bot.model.state import Character, Room, State
from rtd_bot.referee.forms import kinds_in
from rtd_bot.referee.forms.common_fields import description
from rtd_bot.referee.forms.places import has_only_the_start_room
from rtd_bot.rules.dungeon_game.wounds import WoundSettings
from rtd_bot.rules.economy.counters import HIGHEST, CounterKind, CounterKinds
from rtd_bot.rules.economy.levels import Ladder, Level
from rtd_bot.rules.economy.trade import PriceTag, is_trader
from rtd_bot.rules.email_dungeon.state import ActionPoint, Campaign, Features, Town, Trap
from rtd_bot.rules.views.map_data import Place, Way, atlas


class RoomView(NamedTuple):
    room: Room
    place: Place


class AbilityView(NamedTuple):
    ability: Ability
    description: str
    price: PriceTag | None


class CounterView(NamedTuple):
    counter: CounterKind
    has_max: bool


class AccountView(NamedTuple):
    id: str
    name: str
    characters: list[str]
    is_gm: bool
    is_banned: bool
    warnings: int


class WorldView(NamedTuple):
    kinds: list[str]
    """The forms that this game has a use for."""
    is_empty: bool
    """The GM has made nothing yet, so a ready world would fit in."""
    rooms: list[RoomView]
    ways: tuple[Way, ...]
    items: list[AbilityView]
    skills: list[AbilityView]
    counters: list[CounterView]
    levels: tuple[Level, ...]
    players: list[str]
    npcs: list[Character]
    traders: list[str]
    traits: list[tuple[str, Trait]]
    """Each with the name of its character."""
    traps: list[tuple[str, Trap]]
    """Each with the name of its room, as the action points are."""
    points: list[tuple[str, ActionPoint]]
    towns: list[Town]
    wound_levels: tuple[str, ...]

    @property
    def has_anything_to_list(self) -> bool:
        others = (self.skills, self.levels, self.traits, self.traps, self.points, self.towns)
        return not self.is_empty or any(others)

    @property
    def npc_names(self) -> list[str]:
        return [who.name for who in self.npcs]

    @property
    def trap_names(self) -> list[str]:
        return list(dict.fromkeys(trap.name for _, trap in self.traps))

    @property
    def has_money(self) -> bool:
        return any(each.counter.money for each in self.counters)

    @property
    def room_names(self) -> list[str]:
        return [each.room.name for each in self.rooms]

    @property
    def areas(self) -> list[str]:
        return list(dict.fromkeys(each.room.area for each in self.rooms if each.room.area))

    @property
    def item_names(self) -> list[str]:
        return [each.ability.name for each in self.items]

    @property
    def skill_names(self) -> list[str]:
        return [each.ability.name for each in self.skills]

    @property
    def counter_names(self) -> list[str]:
        return [each.counter.name for each in self.counters]


def world_view(state: State) -> WorldView:
    whole_map = atlas(state, gm=True)
    characters = state.characters.values()
    npcs = [who for who in characters if who.player is None]
    features = {name: Features.of(room) for name, room in state.rooms.items()}
    counters = CounterKinds.of(state).by_key.values()
    return WorldView(
        kinds=kinds_in(state),
        is_empty=has_only_the_start_room(state) and not (npcs or state.items or counters),
        rooms=[RoomView(state.rooms[place.name], place) for place in whole_map.places],
        ways=whole_map.ways,
        items=[_ability(state, item) for item in state.items.values()],
        skills=[_ability(state, skill) for skill in state.skills.values()],
        counters=[CounterView(counter, counter.max < HIGHEST) for counter in counters],
        levels=Ladder.of(state).levels,
        players=[who.name for who in characters if who.player],
        npcs=npcs,
        traders=[who.name for who in npcs if is_trader(who)],
        traits=[(who.name, trait) for who in characters for trait in who.traits],
        traps=[(room, trap) for room, has in features.items() for trap in has.traps],
        points=[(room, point) for room, has in features.items() for point in has.points],
        towns=list(Campaign.of(state).towns.values()),
        wound_levels=WoundSettings.of(state.settings).harm_levels,
    )


def accounts_view(state: State) -> list[AccountView]:
    """Everyone who has posted."""
    living = [who for who in state.characters.values() if who.state != "slain"]
    return [
        AccountView(
            id=account,
            name=name,
            characters=[who.name for who in living if who.player == account],
            is_gm=account in state.gms,
            is_banned=account in state.banned,
            warnings=state.warnings.get(account, 0),
        )
        for account, name in state.accounts.items()
    ]


def _ability(state: State, ability: Ability) -> AbilityView:
    tag = PriceTag.of(ability) if isinstance(ability, Item) else PriceTag()
    price = None if tag.amount is None else tag
    return AbilityView(ability, description(state, ability.name), price)
