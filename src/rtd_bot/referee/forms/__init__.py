"""Plain forms for a game's world. Each shows a thing as it stands, and turns the GM's changes into commands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rtd_bot.model.state import State
from rtd_bot.referee.forms import (
    abilities,
    accounts,
    campaign,
    characters,
    email_dungeon,
    events,
    places,
    settings,
    traits,
)
from rtd_bot.referee.forms.filled_form import FilledForm, Values


class Form(NamedTuple):
    """Each function takes the subject: the thing's name, the two rooms of a way, or nothing for a new thing."""

    values: Callable[[State, Sequence[str]], Values]
    """The fields that this game has a use for. Raises LookupError if the game has no such subject."""
    read: Callable[[FilledForm, State, Sequence[str]], None]
    remove: Callable[[FilledForm, State, Sequence[str]], None] | None = None
    needs: str = ""
    """The rule set that has such things."""
    is_edit: bool = True
    """With a subject, it gives no command unless a field was changed."""


FORMS = {
    "room": Form(places.room_values, places.read_room),
    "way": Form(places.way_values, places.read_way, places.remove_way),
    "character": Form(
        characters.character_values, characters.read_character, characters.remove_character
    ),
    "item": Form(abilities.item_values, abilities.read_item),
    "skill": Form(abilities.skill_values, abilities.read_skill, needs="roll to dodge"),
    "trait": Form(traits.trait_values, traits.read_trait, traits.remove_trait),
    "counter": Form(campaign.counter_values, campaign.read_counter),
    "level": Form(campaign.level_values, campaign.read_level),
    "trap": Form(
        email_dungeon.trap_values,
        email_dungeon.read_trap,
        email_dungeon.remove_trap,
        needs="email dungeon",
    ),
    "point": Form(email_dungeon.point_values, email_dungeon.read_point, needs="email dungeon"),
    "town": Form(email_dungeon.town_values, email_dungeon.read_town, needs="email dungeon"),
    "event": Form(events.event_values, events.read_event, is_edit=False),
    "account": Form(accounts.account_values, accounts.read_account),
    "settings": Form(settings.settings_values, settings.read_settings),
}


def kinds_in(state: State) -> list[str]:
    """The forms that this game has a use for."""
    return [kind for kind, form in FORMS.items() if state.settings.has(form.needs)]
