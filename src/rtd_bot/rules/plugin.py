"""The hooks through which a rule set or a sub-system takes part in the game.

One object of each plug-in is made for each round. What it must remember for longer is a `PluginData` of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rtd_bot.model.events import Modifier
from rtd_bot.model.items import Affliction, Item
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Application
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.declared_action import DeclaredAction

if TYPE_CHECKING:
    from rtd_bot.rules.commands.arguments import Details, Shape
    from rtd_bot.rules.round.context import RoundContext


class Bookkeeping:
    """Hooks that are called even while the plug-in is off, so that its records are right when it is switched on."""

    # The details that it adds to the GM's commands

    effect_stats: ClassVar[tuple[str, ...]] = ()
    """Numbers of its own that an effect may add to."""

    def character_details(self) -> "Shape":
        """For `set`, `npc` and `add`."""
        return {}

    def check_character(self, said: "Details") -> None:
        """Raise Refused if those details cannot be taken."""

    def set_character(self, who: Character, said: "Details") -> None:
        """Take those details. They have been checked, and this must not fail."""

    def sheet_numbers(self, who: Character) -> dict[str, int]:
        """What those details stand at, so that `adjust` can add to them."""
        return {}

    def define_npc(self, who: Character, said: "Details", *, is_new: bool) -> None:
        """Called before `set_character`, where the command is `npc`."""

    def room_details(self) -> "Shape":
        return {}

    def set_room(self, room: Room, said: "Details") -> None: ...

    def item_details(self) -> "Shape":
        return {}

    def define_item(self, item: Item, said: "Details") -> Item:
        return item

    # What befalls a character

    def created(self, who: Character) -> None:
        """Give a new character what every sheet starts with."""

    def renamed(self, old: str, new: str) -> None:
        """A character has another name. Put it wherever the old one is kept."""

    def is_injured(self, who: Character) -> bool:
        return False

    def ailments(self, who: Character) -> Iterable[str]:
        """The names of what can be cured, apart from effects."""
        return ()

    def cure(self, who: Character, ailment: str) -> None: ...

    def slain(self, who: Character) -> None: ...

    def revived(self, who: Character) -> None: ...

    def last_copy_leaves(
        self, giver: Character | Room, item: str, taker: Character | Room | None
    ) -> None:
        """An item has left the giver, who has no other of its name. The taker, if any, has yet to get it."""


class RulePlugin(Bookkeeping):
    """A body of rules. The hooks below are called only while it is in play."""

    needs: ClassVar[str]
    """The rule set or sub-system that puts it in play."""

    def __init__(self, game: "RoundContext") -> None:
        self.game = game

    # The round

    def begin(self, acts: list[DeclaredAction]) -> None:
        """Set-up is done and every action is declared. No die has fallen."""

    def recast(self, act: DeclaredAction) -> None:
        """Take an action as another verb, before it is given a slot."""

    def judge(self, act: DeclaredAction) -> None:
        """Raise Refused if these rules forbid an action that is otherwise possible."""

    def performed(self, act: DeclaredAction) -> None:
        """An action was carried out, whatever came of it."""

    def entered(self, who: Character, left: Room | None) -> None:
        """A character came into a room: on foot from `left`, or else by joining or by the GM's hand."""

    def damaged(self, who: Character, amount: int) -> None:
        """A character has lost hit points."""

    def fell(self, who: Character) -> None:
        """A character who was standing is now incapacitated or slain."""

    def end_phase(self) -> None:
        """A phase or the set-up is over."""

    def end_round(self) -> None:
        """The actions are done and effects have counted down."""

    # Rolls and items

    def modifiers(self, who: Character) -> Iterable[Modifier]:
        """What comes on top of every roll, apart from all other modifiers."""
        return ()

    def talents(self, act: DeclaredAction) -> Iterable[Modifier]:
        """What counts for this action alone, within the cap on traits and equipment."""
        return ()

    def attempted(self, act: DeclaredAction, *, succeeded: bool) -> None:
        """An action's roll has been made."""

    def fumbled(self, act: DeclaredAction) -> None:
        """An action's die was a 1, whatever was added to it."""

    def slipped(self, act: DeclaredAction) -> None:
        """An action's roll came to 1, with all that was added to it."""

    def as_carried(self, who: Character, item: Item) -> Item:
        """What an item is worth in this character's hands."""
        return item

    def why_unusable(self, who: Character, item: str) -> Note | None:
        """The reason, if a carried item can be neither used nor equipped."""
        return None

    # What is shown

    def facts(self, who: Character) -> Iterable[Note]:
        """For a character's status line."""
        return ()

    def room_facts(self, room: Room) -> Iterable[Note]:
        return ()

    def world_facts(self) -> Iterable[Note]:
        return ()

    def sheet(self, who: Character) -> Iterable[Note]:
        """Lines for a character's sheet, beyond the status line."""
        return ()

    def gm_sheet(self, who: Character) -> Iterable[Note]:
        """More lines, for the GM alone."""
        return ()

    def json(self, who: Character) -> dict[str, object]:
        return {}

    def prompt_gm(self, acts: list[DeclaredAction]) -> None:
        """In a preview, tell the GM what there is to judge."""


class Effort(NamedTuple):
    """How an ordinary action roll went."""

    succeeded: bool
    excellent: bool = False


class RuleSet(RulePlugin, ABC):
    """What differs between the rule sets. The rest of the round is shared."""

    dice_kinds: ClassVar[tuple[str, ...]]
    """The kinds of dice that `roll` and `override` can set."""
    fields: ClassVar[tuple[str, ...]]
    """The words that a full sheet has."""

    @abstractmethod
    def enrol(self, who: Character, application: Application) -> None:
        """Fill in a sheet from an application, or raise Refused before changing it."""

    @abstractmethod
    def attempt(self, act: DeclaredAction) -> Effort:
        """Make an ordinary action roll."""

    @abstractmethod
    def attack(self, act: DeclaredAction) -> None: ...

    @abstractmethod
    def guard(self, act: DeclaredAction) -> None: ...

    @abstractmethod
    def help(self, act: DeclaredAction) -> None: ...

    @abstractmethod
    def use_skill(self, act: DeclaredAction) -> None: ...

    @abstractmethod
    def withstands(self, who: Character, threat: str) -> bool:
        """Roll a reaction against a common ailment."""

    @abstractmethod
    def outlook(self, act: DeclaredAction) -> Note | None:
        """What an action's roll will be."""

    def judge_unlisted(self, act: DeclaredAction) -> bool:
        """Whether using something that is not carried can be tried."""
        return False

    def at_hand(self, act: DeclaredAction) -> bool:
        """Whether the unlisted thing turns out to be there."""
        return False

    def change_hp(self, who: Character, change: int, cause: Name | None = None) -> None:
        """Deal damage or heal, where the rule set counts hit points."""

    def restore_pp(self, who: Character, amount: int) -> None:
        """Give power points back, where the rule set counts them."""

    def badly_hurt(self, who: Character) -> bool:
        return False

    def hp_was_set(self, who: Character) -> None:
        """Judge a character's state afresh, since the GM has set its hit points."""

    def threaten(self, characters: list[Character], affliction: Affliction) -> None:
        """Call for a Resistance roll from each, once the NPCs have acted."""
        raise Refused(note("no_resistance_rolls"))
