"""The life of a round: the stages that it goes through, and the decision to roll the next one.

A game always has one open round, which is derived from the inbox and has no stage. `SavedGame.stage` is that of the
round before it:

    published   The table has seen the result, or no round has been rolled yet.
    draft       It is rolled, and waits for the GM to paste it. Rolling again keeps its dice and takes in late posts.
    held        A draft that only `publish`, or the result itself appearing, can end.
    posting     It is final, and on its way to the venue.
    undone      It was taken back. The open round has its orders, and waits for the GM.

`advance` is the only code that changes a stage, and `decide` the only code that says whether to roll.
"""

from dataclasses import dataclass
from typing import Literal

from rtd_bot.play.saved_game import SavedGame, Stage

Trigger = Literal[
    "roll", "roll and hold", "publish", "appear", "talk over", "resume draft", "reopen", "undo"
]

TRANSITIONS: dict[Stage, dict[Trigger, Stage]] = {
    "published": {
        "roll": "draft",
        "roll and hold": "held",
        # The GM chatted while narrating a draft's file, and now asks to publish that file.
        "resume draft": "draft",
        "undo": "undone",
    },
    "draft": {
        "roll": "draft",
        "roll and hold": "held",
        "publish": "posting",
        "appear": "published",
        # The GM's next post may tell the result in their own words, with no marker.
        "talk over": "published",
        # A preview of the next roll treats the draft's posts as open again.
        "reopen": "published",
        "undo": "undone",
    },
    "held": {
        "roll": "held",
        "roll and hold": "held",
        "publish": "posting",
        "appear": "published",
        "reopen": "published",
        "undo": "undone",
    },
    "posting": {
        "roll": "draft",
        "roll and hold": "held",
        "appear": "published",
        "talk over": "published",
        "undo": "undone",
    },
    "undone": {
        "roll": "draft",
        "roll and hold": "held",
        "undo": "undone",
    },
}


class ImpossibleTransition(Exception):
    """A fault of the bot's: callers ask `allows` first wherever a user's input could bring one about."""


def allows(stage: Stage, trigger: Trigger) -> bool:
    return trigger in TRANSITIONS[stage]


def advance(game: SavedGame, trigger: Trigger) -> None:
    if not allows(game.stage, trigger):
        raise ImpossibleTransition(f"{trigger!r} cannot happen at the stage {game.stage!r}")
    game.stage = TRANSITIONS[game.stage][trigger]


def awaits_result(stage: Stage) -> bool:
    """Whether the table has yet to see the last round."""
    return allows(stage, "appear")


def awaits_gm(stage: Stage) -> bool:
    """Whether the game stands still until the GM acts, however much time passes."""
    return stage in ("draft", "held", "undone")


Release = Literal["publish", "publish unless wrong", "draft", "hold"]
"""What the GM wants done with a round as soon as it is rolled.

`publish unless wrong` holds a round that the bot would post with a wrong bracket of which the GM has yet to hear.
"""


@dataclass(frozen=True, kw_only=True)
class ByTag:
    """A `[gm resolve]`, posted or given in private."""

    repeats_itself: bool = False
    """It is in a new post, and no action or command has come since the last roll."""


@dataclass(frozen=True, kw_only=True)
class ByJob:
    """`rtd-bot resolve` or `rtd-bot draft`, once the GM's tags have been run. Asking twice must never roll twice."""

    wants_draft: bool = False
    plays_to_the_end: bool = False
    """The venue is a script, so actions after its last `[gm resolve]` make one more round."""
    tags_rolled: bool = False
    tags_undid: bool = False
    tags_answered: bool = False
    """The tags gave the bot something to say, such as a correction."""
    post_unsent: bool = False
    """A result, a correction or an undo has yet to go out."""
    actions: bool = False
    timely_actions: bool = False
    """Some of the actions were posted after the last result."""
    new_commands: bool = False
    """The open round has commands that the job has not already left waiting."""
    unchanged: bool = False
    """The open round is as an undo left it."""
    draft_edited: bool = False
    """A post that the draft was rolled from has been edited or deleted."""
    seed_is_public: bool = False
    """A player's post shows the draft's seed."""


@dataclass(frozen=True, kw_only=True)
class ByClock:
    """`rtd-bot watch`."""

    due: bool = False


Decision = Literal[
    "roll",
    "blocked",  # It would roll, but some of the venue cannot be read.
    "already rolled",
    "just undone",
    "still undone",
    "post unsent",
    "seed is public",
    "nothing to roll",
]


def decide(stage: Stage, request: ByTag | ByJob | ByClock, *, blocked: bool) -> Decision:
    """Whether to roll the open round, or why not."""
    match request:
        case ByTag() if blocked:
            return "blocked"
        case ByTag():
            return "already rolled" if stage == "posting" and request.repeats_itself else "roll"
        case ByClock():
            decision: Decision = (
                "roll" if request.due and not awaits_gm(stage) else "nothing to roll"
            )
        case ByJob():
            decision = _decide_job(stage, request)
    return "blocked" if decision == "roll" and blocked else decision


def _decide_job(stage: Stage, job: ByJob) -> Decision:
    drafted = allows(stage, "publish")
    if stage == "undone" and job.tags_undid:
        return "just undone"
    if stage == "undone" and job.unchanged and not job.wants_draft:
        return "still undone"
    one_more_round = job.plays_to_the_end and job.actions and not drafted
    if job.tags_rolled and not one_more_round:
        return "already rolled"
    if job.post_unsent:
        return "post unsent"

    if drafted and job.seed_is_public:
        return "seed is public"
    if drafted:
        worth_rolling = job.actions or job.new_commands or job.draft_edited
    else:
        # Late actions alone make no round, nor do commands that came with a correction.
        worth_rolling = (
            job.timely_actions or stage == "undone" or (job.new_commands and not job.tags_answered)
        )
    return "roll" if worth_rolling else "nothing to roll"
