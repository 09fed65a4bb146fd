"""One declared action on its way through the round. The rules call one an `act`, and its statement an `action`."""

from dataclasses import dataclass, field
from typing import Literal

from rtd_bot.english import brief
from rtd_bot.model.items import Ability, Skill
from rtd_bot.model.notes import Note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Action, Slot


@dataclass(eq=False, slots=True)
class DeclaredAction:
    actor: Character
    action: Action
    """As the rules take it: `take` of something that is not listed has become `do`."""
    order: Order
    written: Action
    """As it was written."""
    quote: str = ""
    """For a GM's order, what the player had posted."""
    by_tag: bool = False
    """A tag declared it, though that may be an `[again]` that repeats prose."""
    allowance: int = 0
    """Which set of slots it draws on. Words that the GM counts beside other actions get a set of their own."""
    position: int = 0
    """The place of its order among the round's orders."""
    nth: int = 0
    """Its place among the actor's actions."""
    slot: Slot = "free"
    rolled_for_peril: bool = False
    """Out of peril it would be a Simple action, with no roll."""
    status: Literal["open", "taken", "ignored", "refused", "replaced"] = "open"
    reason: Note | None = None
    needless: bool = False
    """It was refused only because it is so already, which no report need say."""
    shares_roll_with: "DeclaredAction | None" = None
    """The trade or change of equipment whose slot and roll this one shares."""
    begun: bool = False
    """Its moment in the round has come."""
    succeeded: bool = True
    came_short: bool = False
    """Others were quicker, and it took or bought less than it asked for."""
    outlook: Note | None = None
    skill: Skill | None = None
    ability: Ability | None = None
    """The skill or item that is used, or the weapon or own attack that an attack is made with."""
    picked: Character | None = None
    """Whom "a rat" was taken to mean. It is kept when the action is judged again."""

    # What judging it found.
    target: Character | None = None
    targets: list[Character] = field(default_factory=list)
    """All that an ability with `hits all` reaches. `target` is then the first of them."""
    extra: str | None = None
    """The creature with no sheet that it strikes at."""
    followed: Character | None = None
    room: Room | None = None
    far_room: Room | None = None
    """Where a move is headed, if `room` is only the first step."""
    behind_door: Room | None = None
    """Where the door that it unlocks leads."""
    item: str | None = None
    """What is used, equipped, given or mended. None for "everything"."""
    amounts: dict[str, int] = field(default_factory=dict)
    """How many of which items change hands."""
    money: tuple[str, ...] = ()
    """Those of `amounts` that are money."""
    tool: str | None = None
    idle_weapon: str | None = None
    """The equipped weapon that adds nothing, because the attack names another."""
    unclear: bool = False
    """A name fits nobody or several, so the action is rolled and changes nothing."""
    unknown_item: bool = False
    """The game has never heard of its item, so the action takes its slot and changes nothing."""
    hidden_reading: bool = False
    """In a preview, it takes place where the players have yet to go, so how it was read would give secrets away."""
    rulings: list[Note] = field(default_factory=list)
    advice: list[Note] = field(default_factory=list)

    @property
    def verb(self) -> str:
        return self.action.verb

    @property
    def strikes(self) -> bool:
        return self.verb == "attack" or (
            self.ability is not None and self.ability.kind == "strikes"
        )

    @property
    def is_harmful(self) -> bool:
        return self.verb == "attack" or (self.ability is not None and self.ability.is_harmful)

    @property
    def reached(self) -> list[Character]:
        """Every character that it is aimed at."""
        return self.targets or ([self.target] if self.target else [])

    @property
    def helped(self) -> list[Character]:
        """Those whom its ability heals or blesses."""
        return self.reached if self.reached and not self.is_harmful else [self.actor]

    @property
    def named(self) -> str | None:
        """The full name of what it acts on."""
        if self.skill:
            return self.skill.name
        if self.room:
            return self.room.name
        if self.item or self.unknown_item or self.amounts:
            return self.item
        someone = self.target or self.followed
        return someone.name if someone else self.extra

    @property
    def public_object(self) -> str:
        return self.public_words(self.action.object)

    def public_words(self, phrase: str) -> str:
        """Some of the action's own words, for a report. Empty if they were given in private."""
        return "" if self.order.private else brief(phrase, 100)

    def forget(self) -> None:
        """Drop what an earlier judging found."""
        self.target = self.followed = None
        self.room = self.far_room = self.behind_door = None
        self.item = self.tool = self.idle_weapon = self.extra = None
        self.unclear = self.unknown_item = False
        self.amounts, self.money = {}, ()
        self.targets = []
        self.rulings = []
        self.advice = []
