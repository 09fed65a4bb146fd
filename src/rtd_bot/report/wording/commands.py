"""What the GM's commands did, and why one was refused."""

from rtd_bot.english import listed, quoted, sentence
from rtd_bot.report.templates import gm_tag, number_title, with_sign
from rtd_bot.report.wording import Wordings

_NUMBERS_CALLED = {
    "": "The number",
    "x": "The number of copies",
    "dice": "The number of dice",
    "sides": "The number of sides",
}


def _needs_numbers(given: str, count: int) -> str:
    numbers = "one whole number" if count == 1 else "two numbers"
    return f"{quoted(given)} needs {numbers}."


def _details_taken(details: tuple[str, ...]) -> str:
    names = [detail or "a number" for detail in details]
    return f"It takes {listed(names, 'or')}."


def _hint_power(takes_attack: bool) -> str:
    other = ", and `attack` that of an ordinary attack" if takes_attack else ""
    return f"`power 12` is the strength of an ability's blow{other}."


def _out_of_range(detail: str, low: int, high: int | None) -> str:
    subject = _NUMBERS_CALLED.get(detail, f"`{detail}`")
    bounds = f"at least {low}" if high is None else f"from {low} to {high}"
    return f"{subject} must be {bounds}."


def _warned(number: int, player: str, who: str, why: str) -> str:
    warning = f"Warning {number} for {player} ({who})" if who else f"Warning {number} for {player}"
    return sentence(f"{warning}: {why}" if why else warning)


def _unreachable(room: str) -> str:
    return (
        f"Room {room}: no way leads there from where the players are. {gm_tag('link', room, '…')}"
    )


def _rolled_no_such_die(who: str, die: str, round: int, rolls: tuple[str, ...]) -> str:
    others = f" There is only {listed(map(quoted, rolls))}." if rolls else ""
    return f"{who} rolled no {quoted(die)} in round {round}.{others}"


def _start_room_stays(start: str, room: str) -> str:
    return f"{room} is a new room. The players are still in {start}, until {gm_tag('move', 'NAME', room)} or a roster."


def _looks_like_a_slip(words: str, like: str) -> str:
    return f"Is {quoted(words)} a slip for `{like}`? If not, {gm_tag('counter', words)} makes it."


def _number_changes(who: str, number: str, change: int, now: int | None) -> str:
    """`now` is None for a number that is hidden."""
    subject = f"{who}'s {number_title(number)}"
    if not change:
        return f"{subject} stays as it is." if now is None else f"{subject} stays at {now}."
    verb = "rises" if change > 0 else "falls"
    return f"{subject} {verb} by {abs(change)}." if now is None else f"{subject} {verb} to {now}."


def _number_changes_in_short(who: str, number: str, change: int, now: int | None) -> str:
    words = f"{who} {with_sign(change)} {number_title(number)}"
    return words if now is None else f"{words} (now {now})"


def _free_dice(name: str, count: int, sides: int, added: int) -> str:
    modifier = f"{added:+}" if added else ""
    return f"{name} ({count}d{sides}{modifier})"


def _acts_though_absent(who: str, how: str) -> str:
    return f"With no action posted, {who} {'stands guard' if how == 'guard' else 'keeps at it'}."


WORDING: Wordings = {
    # Details
    "no_such_detail": "{given:quoted} is no detail of this command. {hint}",
    "details_taken": _details_taken,
    "hint_give": "Belongings and wares are given: `[gm give Marl: Rope x3]`.",
    "hint_teach": "Skills are taught: `[gm teach Marl: Firebolt]`.",
    "hint_level": "A level comes with XP: `[gm adjust Todd: XP +50]`.",
    "hint_power": _hint_power,
    "hint_mends": "A skill that heals is written `mends, power 15`.",
    "hint_restores": "`restores 5` gives back PP, `restores 5 Mana` a counter, and `heals 5` HP.",
    "hint_link": "A way is locked and unlocked with `link`, as in `[gm link Hall: Vault, unlocked]`.",
    "several_taken_for_one": "{name:quoted} is taken as the name of one. Several are written like `{example}`.",
    "detail_needs_numbers": _needs_numbers,
    "detail_needs_words": "Something must follow `{detail}`.",
    "details_unused": "{rules:rule set} makes no use of {details:and}.",
    "number_too_large": "A number must lie within ±{most:,}.",
    "number_out_of_range": _out_of_range,
    # Notices
    "more_notices": "Left out here: {number:# more notice}.",
    "reason_is_secret": "The reason would give a secret away. Give the command in private to see it.",
    # Accounts
    "account_unseen": "No account {account:quoted} has posted here, so that is taken as an account's id.",
    "npc_has_no_account": "{who} is an NPC, and has no account.",
    "now_played_by": "{who} is now played by {player}.",
    "no_such_applicant": "No applicant called {phrase:quoted} is waiting.",
    "warned": _warned,
    "now_banned": "{player} is banned from the game.",
    "gm_cannot_be_banned": "A GM cannot be banned. `demote` the account first.",
    "unbanned": "{player} may play again.",
    "not_banned": "{player} is not banned.",
    "promoted": "{player} is now a GM.",
    "relayed_cannot_be_gm": "{player} writes through another account, and a GM needs one of their own.",
    "for_another_bot": "it looks like a command for another bot",
    "banned_cannot_be_gm": "A banned account cannot be a GM. `unban` it first.",
    "demoted": "{player} is no longer a GM.",
    "is_no_gm": "{player} is no GM.",
    "no_gm_would_be_left": "The game would have no GM who has posted in it. `promote` another account first.",
    # Characters
    "is_no_npc": lambda who: (
        f"{who} is a player's character. {gm_tag('set', who, '…')} changes one."
    ),
    "no_players_yet": "The game has no player character.",
    "no_players_in_room": "No player character is in {room}.",
    "remove_takes_no_room": "{room} is a room. Name the characters that are to leave the game.",
    "adjustment_needs_a_sign": "{given:quoted} needs a name and a number with + or -, as in `hp -5`.",
    "roll_bonus_is_no_number": "{words:quoted} is a bonus to rolls, which a `trait` or an `effect` gives.",
    "counter_looks_like_a_slip": _looks_like_a_slip,
    "sheet_number_changes": _number_changes,
    "rename_after_the_roll": "The dice have fallen under the old name. Give `rename` by itself, for the next round.",
    "leaves_the_game": "{who} leaves the game.",
    # Items, skills and effects
    "item_missing": "The item is missing.",
    "has_no_such": "{who} has no {phrase:quoted}.",
    "gains_items": "{who} gains {items:tally}.",
    "loses_items": "{who} loses {items:tally}.",
    "learns_skills": "{who} learns {skills:and}.",
    "gains_trait": "{who} gains the trait {trait}.",
    "rid_of": "{who} is rid of {ailments:and}.",
    # Rooms
    "other_room_missing": "The other room is missing.",
    "start_room_stays": _start_room_stays,
    "link_to_itself": "A room cannot be linked with itself.",
    "rooms_not_linked": "Those rooms are not linked.",
    "roster_name_passed_over": "A name in the roster was passed over. {why}",
    "room_unreachable": _unreachable,
    # Dice, orders and narration
    "dice_missing": lambda verb: (
        f"Name a character and the dice, as in {gm_tag(verb, 'Caesar', '5')}. "
        "`[gm dice: 2d6]` rolls dice of your own."
    ),
    "no_such_kind_of_roll": "{given:quoted} names no kind of roll. {hint}",
    "kinds_of_roll": "The kinds are {kinds:and}.",
    "no_such_face": "A die shows 1 to {sides}, which {given:quoted} does not.",
    "face_missing": "{given:quoted} names a die, but not the face that it shows.",
    "one_die_takes_one_face": "{given:quoted} names one die, so it takes one face.",
    "reroll_takes_no_faces": "A reroll takes no faces, as {given:quoted} has. `override` sets a die.",
    "named_die_not_rolled": "{who} rolled no {die:quoted} for a face that you set, so that face was not used.",
    "rolled_no_such_die": _rolled_no_such_die,
    "more_faces_than_dice": "There are more faces than {who} has dice for {die:quoted}.",
    "too_many_dice": "A roll has at most {most} dice.",
    "free_dice": _free_dice,
    "free_dice_unreadable": "{given:quoted} does not begin with one kind of dice, such as `2d6+1` or `d20`.",
    "secret_action_in_public": "The table can read this. Give a secret action in private.",
    "acts_though_absent": _acts_though_absent,
    "waitlist": "Waitlist: {names:list}",
    "order_missing": "The action is missing.",
    "order_too_long": "An order holds at most {most} actions.",
    "narration_missing": "The words are missing.",
}

SHORT: Wordings = {
    "sheet_number_changes": _number_changes_in_short,
    "acts_though_absent": "No action was posted",
}
