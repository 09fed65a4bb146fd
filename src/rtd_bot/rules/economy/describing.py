"""The GM's description of a room, a character, an item or a skill, posted when the players first see it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from rtd_bot.english import tidy
from rtd_bot.model.name_matching import fold, match, unnumbered
from rtd_bot.model.notes import Note, note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.state import Character, State
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy import GROUP
from rtd_bot.rules.economy.trade import wares
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused, did_you_mean
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext

LONGEST_DESCRIPTION = 1000


class Description(Struct, frozen=True, omit_defaults=True):
    name: str
    words: str
    told: bool = False


class Described(PluginData, frozen=True):
    """Kept on the state."""

    key = "descriptions"

    by_key: dict[str, Description] = field(default_factory=dict)
    """By folded name."""


def description_of(state: State, name: str) -> Description | None:
    """Numbered copies share the description of their plain name."""
    by_key = Described.of(state).by_key
    return by_key.get(fold(name)) or by_key.get(fold(unnumbered(name))) if by_key else None


def is_described(state: State, name: str) -> bool:
    """Whether its description has been posted."""
    description = description_of(state, name)
    return description is not None and description.told


def _keep(state: State, descriptions: Iterable[Description]) -> None:
    """One with no words is forgotten."""
    by_key = Described.of(state).by_key | {fold(each.name): each for each in descriptions}
    Described.change(state, by_key={key: each for key, each in by_key.items() if each.words})


@command(GROUP, "[gm describe Chapel: Pews rot under a foot of black water.]")
def describe(call: Call) -> None:
    """Describe a room, a character, an item or a skill. The words are posted when the players first see it, and stay
    on its sheet or on the map. `none` takes them away."""
    call.needs_details()
    game, words = call.game, tidy(call.command.rest)
    if len(words) > LONGEST_DESCRIPTION:
        raise Refused(note("description_too_long", length=len(words), most=LONGEST_DESCRIPTION))
    known = list(dict.fromkeys(_all_names(game)))
    names = [_name_meant(subject, known) for subject in call.subjects()]
    _keep(game.state, [Description(name, "" if fold(words) == "none" else words) for name in names])
    for name in names:
        if name not in known:
            # The hint could name a secret.
            hint = did_you_mean(name, known, is_name=True) if call.order.private else None
            call.advise(note("described_ahead", name=name, hint=hint))


def _name_meant(phrase: str, known: list[str]) -> str:
    found = match(phrase, known)
    if len(found.names) > 1 and not found.sure:
        raise Refused(note("describe_which", words=phrase))
    return found.names[0] if found.names else proper_name(phrase)


def _all_names(game: RoundContext) -> Iterator[str]:
    state = game.state
    for room in state.rooms.values():
        yield from (room.name, *room.items, *(extra.name for extra in room.extras))
    for who in game.characters:
        yield from (who.name, unnumbered(who.name), *who.items, *who.skills)
    yield from (each.name for each in (*state.items.values(), *state.skills.values()))


def _names_in_sight(game: RoundContext) -> Iterator[str]:
    for name in dict.fromkeys(who.room for who in game.players()):
        room = game.state.rooms[name]
        yield from (room.name, *room.items, *(extra.name for extra in room.extras))
        for who in game.occupants(name):
            yield who.name
            yield from (*who.items, *who.skills) if who.player else wares(game, who)


class Descriptions(RulePlugin):
    needs = ""

    def end_phase(self) -> None:
        game = self.game
        if game.previewing or all(each.told for each in Described.of(game.state).by_key.values()):
            return
        seen = (description_of(game.state, name) for name in dict.fromkeys(_names_in_sight(game)))
        new = [each for each in dict.fromkeys(seen) if each and not each.told]
        for each in new:
            game.log.announce(note("description", name=each.name, words=each.words))
        _keep(game.state, [replace(each, told=True) for each in new])

    def renamed(self, old: str, new: str) -> None:
        if described := Described.of(self.game.state).by_key.get(fold(old)):
            _keep(self.game.state, [replace(described, words=""), replace(described, name=new)])

    def sheet(self, who: Character) -> Iterable[Note]:
        for name in dict.fromkeys((who.name, *who.items, *who.skills)):
            if described := description_of(self.game.state, name):
                yield note("description", name=name, words=described.words)
