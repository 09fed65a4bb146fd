"""The table of commands, and what a command's function is handed.

A function reads and checks all that it was given before it changes anything, so that a refusal changes nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.settings import SUBSYSTEMS
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Command
from rtd_bot.rules.commands.subjects import characters_meant, means_everyone
from rtd_bot.rules.refusal import Refused, did_you_mean
from rtd_bot.rules.round.context import RoundContext


@dataclass(frozen=True, slots=True)
class Call:
    game: RoundContext
    order: Order
    command: Command

    def wrong(self, what: Note) -> Refused:
        """A refusal that shows how the command is written."""
        return Refused(
            note(
                "command_written_wrongly",
                what=what,
                example=COMMANDS[self.command.verb].examples[0],
            )
        )

    def subjects(self) -> tuple[str, ...]:
        if not self.command.subjects:
            raise self.wrong(note("command_needs_a_name"))
        return self.command.subjects

    def subject(self) -> str:
        if len(self.subjects()) > 1:
            raise self.wrong(note("command_takes_one_name"))
        return self.command.subjects[0]

    def texts(self) -> list[str]:
        """The details as they were written."""
        self.needs_details()
        return [detail.text for detail in self.command.details]

    def values(self) -> list[str]:
        """For a command with no subject, whose colon may be left out."""
        return [
            *self.command.subjects,
            *(detail.text for detail in self.command.details),
        ] or self.texts()

    def needs_details(self) -> None:
        if not self.command.details:
            raise self.wrong(note("command_needs_details"))

    def no_details(self) -> None:
        if self.command.details:
            raise self.wrong(note("command_takes_no_details"))

    def characters(self) -> list[Character]:
        return self.named(self.subjects())

    def named(self, phrases: list[str] | tuple[str, ...]) -> list[Character]:
        meant = (who for phrase in phrases for who in characters_meant(self.game, phrase))
        characters = list({who.name: who for who in meant}.values())
        self.game.on_subjects_found(characters)
        return characters

    def holders(self) -> list[Character | Room]:
        """For a command about items, in which a room's name means its floor."""
        found: list[Character | Room] = []
        for phrase in self.subjects():
            if means_everyone(self.game, phrase):
                found += characters_meant(self.game, phrase)
            else:
                found.append(self.game.names.holder(phrase))
        self.game.on_subjects_found(each for each in found if isinstance(each, Character))
        return list({id(holder): holder for holder in found}.values())

    def living(self) -> list[Character]:
        """The subjects who are not slain. One death does not keep a command from the rest of a party."""
        named = self.characters()
        living = [who for who in named if who.state != "slain"]
        slain = [who.name for who in named if who.state == "slain"]
        if not living:
            raise Refused(note("subject_is_slain", who=slain[0]))
        if slain:
            self.advise(note("passed_over_the_slain", verb=self.command.verb, names=slain))
        return living

    def rooms(self) -> list[Room]:
        return list(
            {room.name: room for room in map(self.game.names.room, self.subjects())}.values()
        )

    def advise(self, text: Note) -> None:
        self.game.log.notice(self.order, text, "advice")


Run = Callable[[Call], None]


class Spec(NamedTuple):
    name: str
    group: str
    """The heading under which the help lists it."""
    examples: tuple[str, ...]
    help: str
    one_round: bool = False
    """It holds for the round in which it is given."""
    referee: bool = False
    """A control command, such as `resolve`. It is about rounds and posts, so the rules never see it."""
    needs: tuple[str, ...] = ()
    """The rule sets or sub-systems of which one must be in play."""
    timeless: bool = False
    """Under `after`, it is still taken in with the set-up."""
    run: Run | None = None
    hosts_only: bool = False
    """It governs the game itself, so the acting GM of one result may not give it."""


COMMANDS: dict[str, Spec] = {}


def command(
    group: str,
    *examples: str,
    one_round: bool = False,
    needs: tuple[str, ...] = (),
    timeless: bool = False,
    hosts_only: bool = False,
) -> Callable[[Run], Run]:
    """Register a command. Its name is the verb of its first example, and its help is the function's docstring."""

    def register(run: Run) -> Run:
        name = examples[0].split()[1].rstrip(":]")
        help_ = " ".join((run.__doc__ or "").split())
        COMMANDS[name] = Spec(
            name,
            group,
            examples,
            help_,
            one_round=one_round,
            needs=needs,
            timeless=timeless,
            run=run,
            hosts_only=hosts_only,
        )
        return run

    return register


def run_command(game: RoundContext, order: Order, given: Command) -> None:
    """Its author's authority has been checked."""
    spec = COMMANDS.get(given.verb)
    if given.verb == "help":
        raise Refused(note("commands_are_in_the_manual"))
    if spec is None:
        is_about_a_door = given.verb in ("lock", "unlock")
        hint = note("hint_link") if is_about_a_door else did_you_mean(given.verb, COMMANDS)
        raise Refused(note("unknown_gm_command", verb=given.verb, hint=hint))
    if spec.run is None:
        raise Refused(note("command_must_stand_alone", verb=spec.name, example=spec.examples[0]))
    if spec.needs and not any(map(game.settings.has, spec.needs)):
        needed = spec.needs[0]
        if needed in SUBSYSTEMS:
            raise Refused(note("command_needs_subsystem", subsystem=needed))
        raise Refused(note("command_of_other_rules", needed=needed, rules=game.settings.rules))
    if game.actions_done and spec.one_round:
        raise Refused(note("command_too_late_for_round"))
    spec.run(Call(game, order, given))
