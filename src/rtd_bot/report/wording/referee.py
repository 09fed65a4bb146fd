"""What the referee says of rounds, commands and posts: mostly to the GM."""

from collections.abc import Sequence

from rtd_bot.english import listed
from rtd_bot.model.statements import Command
from rtd_bot.report.wording import Wordings


def _tag(verb: str, subject: str = "", detail: str = "") -> str:
    command = Command.of(verb, [subject] if subject else [], [detail] if detail else [])
    return f"`{command.render()}`"


_RESOLVE = _tag("resolve")
_RESOLVE_ANYWAY = _tag("resolve", detail="anyway")
_HOW_POSTS_WERE_READ = "`rtd-bot status` shows how posts were read."
_DM_HELP = "The GM can send me `help` in a direct message, and run the game from there."


def _span(seconds: int) -> str:
    """In the largest unit of which it is exactly one, or enough for a fraction not to matter."""
    for unit, size, enough in (("day", 86400, 3), ("hour", 3600, 2), ("minute", 60, 2)):
        if seconds == size or seconds >= size * enough:
            count = round(seconds / size) if unit == "minute" else round(seconds / size, 1)
            return f"1 {unit}" if count == 1 else f"{count:g} {unit}s"
    return "1 second" if seconds == 1 else f"{seconds} seconds"


def rules_title(rules: str) -> str:
    return rules.title().replace(" To ", " to ")


def _takes_no_arguments(verb: str) -> str:
    forms = f"{_RESOLVE} or {_RESOLVE_ANYWAY}" if verb == "resolve" else _tag(verb)
    return f"Write just {forms}."


def _to_roll(in_a_post: bool) -> str:
    if in_a_post:
        return f"Mend that post, or give the command again in a new one with {_RESOLVE}."
    return "Send that command again, and then `resolve`."


def _made_no_such_roll(who: str, kind: str, round: int, made: Sequence[str]) -> str:
    roll = f"{kind} roll" if kind else "roll"
    others = f" (only: {', '.join(made)})" if made else ""
    return f"{who} made no {roll} in round {round}{others}."


def _already_under_way(
    round: int,
    post: str,
    characters: Sequence[str],
    guessed: Sequence[str],
    left_out: Sequence[str],
) -> str:
    sentences = [
        f"This game is already under way. It goes on with round {round}, after the GM's post {post}; "
        f"no earlier action is rolled. The cast: {', '.join(characters) or 'nobody yet'}."
    ]
    if guessed:
        sentences.append(
            f"The HP and belongings of {listed(guessed)} are read from the GM's last status block."
        )
    if left_out:
        sentences.append(f"Left out, as perhaps no longer playing: {listed(left_out)}.")
    return " ".join(sentences)


def _read_as_action(who: str, summary: str, status: str) -> str:
    return f"{who} {summary}" if status == "taken" else f"{who} {summary} ({status})"


_AUTHORITY: Wordings = {
    "command_is_the_gms": "Only the GM can do that.",
    "roster_is_the_gms": "Only the GM's roster counts.",
    "command_is_the_hosts": "That is for whoever hosts the game, not for the GM of one result.",
    "next_round_has_its_own_gm": lambda verb: (
        f"The next round will have its own GM. To change your result, write {_tag('before', f'{verb} …')}."
    ),
    "gm_only_did_nothing": "Only the GM can use `{command}`. It did nothing.",
}

_ANY_COMMAND: Wordings = {
    "command_changed_nothing": "`{command}` changed nothing. {why}",
    "command_did_nothing": "`{command}` did nothing. {why}",
    "command_written_wrongly": "{what} Write it like `{example}`.",
    "command_needs_a_name": "A name is missing.",
    "command_takes_one_name": "It takes one name.",
    "command_needs_details": "Something must follow a colon.",
    "command_takes_no_details": "It takes no details.",
    "subject_is_slain": lambda who: f"{who} is slain. {_tag('revive', who)} brings them back.",
    "passed_over_the_slain": "`{verb}` does nothing for the slain, so it passed over {names:and}.",
    "commands_are_in_the_manual": "The manual lists every command with examples, in docs/gm-commands.md.",
    "unknown_gm_command": "There is no command {verb:quoted}.{hint:more}",
    "command_must_stand_alone": "`{verb}` must stand by itself, as in `{example}`.",
    "command_of_other_rules": lambda needed, rules: (
        f"It belongs to {rules_title(needed)}, and this game is {rules_title(rules)}."
    ),
    "command_needs_subsystem": lambda subsystem: (
        f"It belongs to the {subsystem} sub-system, which is off. {_tag('enable', detail=subsystem)} switches it on."
    ),
    "command_too_late_for_round": "The round's actions are done by then. Give it with `before` instead of `after`.",
}

_CONTROL_COMMANDS: Wordings = {
    "takes_no_arguments": _takes_no_arguments,
    "start_belongs_in_adoption": (
        "It belongs in the file that `rtd-bot adopt` writes, before the first round is rolled."
    ),
    "result_was_on_its_way": "Round {round} had just been rolled, and its result was on its way.",
    "resolve_was_stopped": f"{_RESOLVE} rolled nothing, as a command beside it was wrong. Mend that, and ask again.",
    "wrong_commands_stop_the_roll": lambda problems, in_a_post: (
        f"No dice were rolled, as a command beside {_RESOLVE} is wrong. {' '.join(problems)} {_to_roll(in_a_post)}"
    ),
    "no_round_yet": "No round has been rolled yet, so there is nothing to {verb}.",
    "no_draft_to_publish": "Round {round} is already published, and there is no draft.",
}

_CORRECTIONS: Wordings = {
    "round_plays_differently": (
        "Round {round} was rolled by a version of the bot that plays it differently, so it cannot be corrected in "
        f"place. Use {_tag('undo')}, or mend the state with commands such as {_tag('set', '…')}."
    ),
    "say_whose_roll": lambda verb: f"Say whose roll to change, as in {_tag(verb, 'NAME…')}.",
    "inner_command_missing": lambda verb: (
        f"`{verb}` needs a command to apply, as in {_tag(f'{verb} give', 'NAME', 'Gem')}."
    ),
    "inner_command_runs_once": "`{inner}` cannot follow `{verb}`. Give it as a command of its own.",
    "the_gm_ruled": "The GM ruled: `{command}`",
    "could_not_have_done_that": "{who} could not have done that.{why:more}",
    "past_the_dies_faces": "{value} is no face of a d{sides}.",
    "made_no_such_roll": _made_no_such_roll,
}

_POSTS: Wordings = {
    # The venue gives the reason.
    "post_not_read": "{reason}",
    "edited_played_post": "You edited a post of round {round}, which was already rolled. The edit changes nothing.",
    # Relative, because a draft may wait for days, and players live in many time zones.
    "due_after_this_post": lambda seconds: f"{_span(seconds)} after this post",
}

_SIGHTINGS: Wordings = {
    "older_version_was_pasted": (
        "The thread shows an older version of round {round} than the one that counts, so a correction follows."
    ),
    "old_result_pasted_again": "Round {round} was pasted again. It is round {waiting} that has yet to be posted.",
    "undone_round_was_pasted": "{author} pasted a result of round {round} that was taken back. It does not count.",
    "result_was_imitated": (
        "A post of {author}'s imitates a result. It comes from neither a GM nor the bot, and counts for nothing."
    ),
    "player_shows_the_seed": "A post of {author}'s shows the seed of round {round}, which no GM has posted.",
    "seed_is_public": (
        "The seed of round {round} is public, so its draft takes in no more posts. "
        f"Post it as it is, or get fresh dice with {_tag('undo')}."
    ),
}

_STATUS: Wordings = {
    "said_in_private": "in private",
    "read_as_application": lambda name: (
        f"an application for {name}" if name else "more of an application"
    ),
    "read_as_blank_form": "the form for applications",
    "read_as_roster": "a roster of {area}",
    "read_as_command": "a GM command",
    "read_as_verb": lambda verb, counted: verb if counted else f"{verb} (not counted)",
    "read_as_action": _read_as_action,
    "read_as_actions": lambda readings: "; ".join(readings),
    "rolled_but_not_published": (
        "Round {round} is rolled but not published. If you resolve again first, it takes in any late posts."
    ),
    "taken_back_and_waiting": f"Round {{round}} was taken back, and waits for the GM's {_RESOLVE}.",
    "paused_until_resume": f"The game is paused until {_tag('resume')}.",
    "round_blocked": "The round is held. {reason}",
    "strangers_acted": lambda names: (
        f"No action of {listed(names)} counts, for want of a character. "
        f"If they are players, give each one with {_tag('add', 'ACCOUNT', 'Caesar')}."
    ),
}

_JOBS: Wordings = {
    "failure": "{error}",
    "going_by_last_read": "Going by the posts as last read. {error}",
    "already_under_way": _already_under_way,
    "adopt_writes_the_guess": "`rtd-bot adopt` writes that guess to a file that you can correct.",
    "game_has_moved": "This is the thread that was at {source}. Its game goes on here.",
    "not_taken_over": "Not taken over: {problem}",
    "open_again": f"Round {{round}} is open again, and waits for {_RESOLVE}.",
    "waits_for_resolve": f"Round {{round}} waits for {_RESOLVE}, or `rtd-bot gm SOURCE resolve`.",
    "actions_after_resolve": f"Some actions came after {_RESOLVE}. To take them into this round, resolve again.",
    "last_post_unsent": "The bot's last post has yet to go out, so no new round is rolled. See `rtd-bot outbox`.",
    "draft_took_late_posts": "Round {round} had not been posted, so it takes in the late posts. Its dice stand.",
    "played_several_rounds": "Played rounds {first} to {last}. `rtd-bot show SOURCE --round N` prints an earlier one.",
    "nothing_has_happened": "Nothing has happened since, so no dice were rolled.",
    "nobody_has_acted": f"Nobody has acted yet, so no dice were rolled. {_HOW_POSTS_WERE_READ}",
    "stored_behind_resolve": f"This is stored. It takes effect after the {_RESOLVE} that waits before it.",
    "resolve_is_waiting": f"The GM's {_RESOLVE} is waiting. `rtd-bot resolve` rolls this round.",
    "trial_dice": (
        "`rtd-bot resolve` has yet to roll up to round {round}. Until it has, whatever depends on those dice is "
        "only a trial."
    ),
    "map_before_resolve": f"The GM's {_RESOLVE} is waiting, so this is the map before that round is rolled.",
    "map_before_draft": "Round {round} is not published yet, so this is the map before it.",
    "draft_not_read_again": "Round {round} is already published, so its draft was not read again.",
    "draft_file_gone": "The draft {path} is gone, so only the narration that the bot already had is used.",
    "watch_posts_this": "`rtd-bot watch` is running this game, and posts this. Do not paste it.",
    "trying_again_soon": "{reason} Going on in {seconds} seconds.",
}

_WATCH: Wordings = {
    "blocked_until_anyway": f"{{reason}} The round is held until then, or until the GM says {_RESOLVE_ANYWAY}.",
    "rolled_as_draft": f"It is a draft, and waits for {_tag('publish')}.",
    "countdown_to_roll": lambda round, seconds: (
        f"Everyone has acted. Round {round} is rolled in {_span(seconds)}. "
        "A new or edited action starts the count again."
    ),
    "draft_title": "Draft of round {round}",
    "how_to_publish": (
        "This is the draft, and only you can see it. Add to it with `narrate opening: words` (or `closing`, or a "
        "character), change a die as in `override Caesar: 5`, and post it with `publish`."
    ),
}

_CHAT: Wordings = {
    "room_welcome": (
        "I roll the dice here, and mark each action that I have read with {tick}. "
        f"`!help` shows how to join and act. {_DM_HELP}"
    ),
    "gm_can_send_help": _DM_HELP,
    "receipt_not_taken": "{status:title}: {who} {summary}.{why:more}",
    "receipt_ruling": "{ruling} If you meant something else, edit your message.",
    "message_has_no_command": "That holds no command. `help` lists them.",
    "sheet_needs_a_name": "Name a character, as in `sheet Caesar`.",
}

_SETTINGS_FILE: Wordings = {
    "setting_is_no_table": "`{name}` is no table. Write it as `{name} = …`, above any [table].",
    "setting_under_a_table": "`{name}` stands under [{table}]. Move it above that line.",
    "setting_takes_words": "`{name}` takes words or numbers.",
}

WORDING: Wordings = {
    **_AUTHORITY,
    **_ANY_COMMAND,
    **_CONTROL_COMMANDS,
    **_CORRECTIONS,
    **_POSTS,
    **_SIGHTINGS,
    **_STATUS,
    **_JOBS,
    **_WATCH,
    **_CHAT,
    **_SETTINGS_FILE,
}
