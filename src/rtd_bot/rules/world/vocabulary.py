"""The names of a game that the parser may consult. A secret one is left out until a player could know it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from rtd_bot.model.items import Item
from rtd_bot.model.state import Character, Room
from rtd_bot.model.vocabulary import OwnCompanion, Vocabulary, WayOut
from rtd_bot.rules.abilities.companions import Companions
from rtd_bot.rules.abilities.sides import owner_of
from rtd_bot.rules.actions.weapons import is_weapon
from rtd_bot.rules.economy import counters, money, trade
from rtd_bot.rules.economy.ways import DoorsInUse, all_keys, carried_key, is_locked
from rtd_bot.rules.roll_to_dodge.vitals import shown_hp
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.campaign_parts import parts_in_use
from rtd_bot.rules.world.signs import Signs, signs_by_word, skill_signs
from rtd_bot.rules.world.way_signs import signs_of

_MOST_ENEMIES = 200


def vocabulary_by_account(game: RoundContext) -> Callable[[str], Vocabulary]:
    """A function from an account to its vocabulary."""
    shared = _with_campaign(_shared_vocabulary(game), game)

    def vocabulary_of(account: str) -> Vocabulary:
        return replace(
            as_spoken_by(game.names.played_by(account), shared, game),
            author=game.state.accounts.get(account, ""),
            gm=account in game.state.gms,
        )

    return vocabulary_of


def as_spoken_by(played: Sequence[Character], shared: Vocabulary, game: RoundContext) -> Vocabulary:
    """The vocabulary with what these characters have, and with what lies around the first."""
    carried = _each_once(item for who in played for item in who.items)
    items = [game.item(name) for name in carried]
    skills = _each_once(skill for who in played for skill in who.skills)
    own = replace(
        shared,
        speaker=_names(played),
        carried=carried,
        skills=skills,
        own_companions=_companions_of(played, game),
        bombs=tuple(item.name for item in items if item.is_harmful and not item.slot),
        charms=tuple(item.name for item in items if _is_charm(item)),
        gear=tuple(item.name for item in items if item.slot),
        last_target=_last_target(played[0]) if played else "",
        spare_gear=_spare_gear(played[0], game) if played else (),
        own_signs=signs_by_word(game, carried, ()) | skill_signs(game, skills),
        weapons=tuple(item.name for item in items if is_weapon(game, item.name)),
        remedies=tuple(item.name for item in items if _is_remedy(item)),
        mends=tuple(name for name in skills if game.skill(name).kind == "mends"),
    )
    if played:
        return _in_room(game.room_of(played[0]), own, game)
    # A newcomer's first post is played where newcomers start.
    return _in_room(next(iter(game.state.rooms.values())), own, game)


def _companions_of(played: Sequence[Character], game: RoundContext) -> tuple[OwnCompanion, ...]:
    return tuple(
        OwnCompanion(who.name, who.fields.get("creature", ""), _each_once(who.items), who.skills)
        for owner in played
        for who in game.plugin(Companions).following(owner)
    )


def _in_room(here: Room, vocabulary: Vocabulary, game: RoundContext) -> Vocabulary:
    shops = game.remember("shops", lambda: {who.room for who in _traders(game)})
    nearby = game.remember(("nearby", here.name), lambda: _names_in(here, game))
    enemies = game.remember(("enemy names", here.name), lambda: _names(game.hostiles(here.name)))
    return replace(
        vocabulary,
        at_shop=here.name in shops,
        nearby=nearby,
        in_fight=bool(enemies),
        enemies=enemies[:_MOST_ENEMIES],
        weakest=game.remember(("weakest", here.name), lambda: _weakest(here, game)),
        here=here.name,
        ways=game.remember(("ways", here.name), lambda: _ways(here, game)),
        lying=game.remember(("lying names", here.name), lambda: _lying(here, game)),
        room_signs=game.remember(("signs", here.name), lambda: _signs(here, vocabulary, game)),
    )


def _weakest(here: Room, game: RoundContext) -> str:
    """By what the players are shown."""
    shown = ((shown_hp(who), who.name) for who in game.hostiles(here.name))
    hurt = [(each.hp, name) for each, name in shown if each.hp and each.hp != each.max_hp]
    return min(hurt)[1] if hurt else ""


def _last_target(who: Character) -> str:
    return next((action.object for action in who.last if action.verb == "attack"), "")


def _signs(here: Room, vocabulary: Vocabulary, game: RoundContext) -> Signs:
    return signs_by_word(game, vocabulary.wares, game.players_in(here.name))


def _spare_gear(who: Character, game: RoundContext) -> tuple[str, ...]:
    """The first item for each slot that is empty."""
    taken = {"", *(game.item(name).slot for name in who.equipped)}
    by_slot: dict[str, str] = {}
    for name in who.items:
        by_slot.setdefault(game.item(name).slot, name)
    return tuple(name for slot, name in by_slot.items() if slot not in taken)


def _ways(here: Room, game: RoundContext) -> tuple[WayOut, ...]:
    if not DoorsInUse.of(game.state).used:
        return ()
    return tuple(_way(here, game.state.rooms[name], game) for name in here.links)


def _way(here: Room, there: Room, game: RoundContext) -> WayOut:
    locked = is_locked(here, there.name)
    keys = (carried_key(who, here, there.name) for who in game.players_in(here.name))
    enemies = (who for who in game.hostiles(there.name) if not who.secret or game.watched(who))
    return WayOut(
        there.name,
        is_new=not there.seen,
        is_locked=locked,
        is_passable=not locked or any(keys),
        has_players=bool(game.players_in(there.name)),
        signs=signs_of(game.state, here, there),
        enemies=_names(enemies)[:_MOST_ENEMIES],
        lying=_lying(there, game) if there.seen else frozenset(),
        locked_beyond=tuple(name for name in there.links if there.seen and is_locked(there, name)),
    )


def _lying(here: Room, game: RoundContext) -> frozenset[str]:
    return frozenset(money.with_money(game, here, game.lying_in(here)))


def _shared_vocabulary(game: RoundContext) -> Vocabulary:
    state = game.state
    known = [who for who in state.characters.values() if not who.secret or game.watched(who)]
    npcs = [who for who in known if who.player is None]
    rooms = _known_rooms(game)
    return Vocabulary(
        players=_names(game.players()) + _about_to_join(game),
        npcs=_names(npcs),
        hostile=_names(who for who in npcs if who.hostile and who.state == "standing"),
        creatures=_creatures(npcs, rooms) if state.settings.open_world else (),
        rooms=tuple(room.name for room in rooms),
        loot=_each_once(item for room in rooms for item in room.items),
        mentions=_mentions(game),
        form=state.form,
        unmarked=state.unmarked,
        chat=state.chat,
        settings=state.settings,
    )


def _with_campaign(vocabulary: Vocabulary, game: RoundContext) -> Vocabulary:
    known = [who for who in _traders(game) if not who.secret or game.watched(who)]
    in_sight = {room.name for room in _known_rooms(game)}
    shops = _each_once(who.room for who in _traders(game) if who.room in in_sight)
    return replace(
        vocabulary,
        money=tuple(kind.name for kind in counters.currencies(game)),
        companions=_names(who for who in game.characters if owner_of(game.state, who)),
        traders=_names(known),
        shop=shops[0] if len(shops) == 1 else "",
        wares=_each_once(item for who in known for item in trade.wares(game, who)),
        keys=_each_once(all_keys(game.state)),
        parts=parts_in_use(game.state),
    )


def _names_in(room: Room, game: RoundContext) -> frozenset[str]:
    return frozenset(_names(game.players_in(room.name)))


def _traders(game: RoundContext) -> list[Character]:
    return [who for who in game.characters if trade.is_trader(who)]


def _is_remedy(item: Item) -> bool:
    return item.is_remedy or bool(item.grants and item.consumable and not item.charges)


def _is_charm(item: Item) -> bool:
    return bool(item.summons or item.grants) and not item.slot


def _about_to_join(game: RoundContext) -> tuple[str, ...]:
    """Where an action is enough to join, newcomers act on each other under their accounts' names."""
    state, joining = game.state, game.settings.joining
    has_no_sheets_yet = not state.form and not game.players()
    if not (joining == "first action" or (joining == "usual" and has_no_sheets_yet)):
        return ()
    cannot_join = {*state.gms, *state.banned}
    return tuple(
        name
        for account, name in state.accounts.items()
        if account not in cannot_join and not game.names.played_by(account)
    )


def _known_rooms(game: RoundContext) -> list[Room]:
    near = {name for who in game.players() for name in (who.room, *game.room_of(who).links)}
    return [room for room in game.state.rooms.values() if not room.secret or room.name in near]


def _creatures(npcs: list[Character], rooms: list[Room]) -> tuple[str, ...]:
    kinds = [who.fields["creature"] for who in npcs if "creature" in who.fields]
    extras = [extra.name for room in rooms for extra in room.extras]
    return _each_once((*kinds, *extras))


def _mentions(game: RoundContext) -> dict[str, str]:
    """An account stands for its first character, and an id goes ahead of someone else's display name."""
    by_id = {who.player: who.name for who in reversed(game.players()) if who.player}
    by_display_name = {
        game.state.accounts.get(account, account): name for account, name in by_id.items()
    }
    return by_display_name | by_id


def _names(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(name for who in characters for name in (who.name, *who.aliases))


def _each_once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
