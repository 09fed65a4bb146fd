"""Actions: what each is said to be, and why one was refused, ignored, left out or marked for the GM."""

import re

from rtd_bot.english import brief, counted, listed, quoted
from rtd_bot.report.wording import Wordings

_SHEET_LISTS = "`[sheet]` lists what they have."
_CHANGES_NOTHING = "so this changes nothing by itself."
_WHY_ONLY_A_HINT = {
    "plain": "looks like an action, but is not clearly marked as one",
    "ooc": "looks like an action, but is out of character",
    "beside a tag": "looks like an action, but where a post has a tag, only tags count",
    "before the start": "was posted before the bot took over, so it was not rolled",
}


def third_person(verb: str) -> str:
    """`search` gives `searches`, `pry` gives `pries` and `pick up` gives `picks up`."""
    first, space, particle = verb.partition(" ")
    if re.search(r"(s|x|z|ch|sh|[^aeiou]o)$", first):
        first += "es"
    elif re.search(r"[^aeiou]y$", first):
        first = first[:-1] + "ies"
    else:
        first += "s"
    return first + space + particle


def _after(lead: str, words: str | None) -> str:
    """The lead and the words, or nothing if there are none."""
    return f"{lead}{words}" if words else ""


def _attempts(effort: str, against: str | None, rolled: bool) -> str:
    verb = "tries" if rolled else "acts"
    return verb + _after(" against ", against) + _after(": ", effort)


def _goes_to(room: str, rolled: bool, far_room: str | None) -> str:
    verb = "makes for" if rolled else "goes to"
    return f"{verb} {room}" + _after(", on the way to ", far_room)


def _name(words: str) -> str:
    """Words that were given in private are not repeated."""
    return quoted(words) if words else "The name"


def _target_is_nobody(words: str, open_world: bool) -> str:
    lack = "has no sheet" if open_world else "is nobody in the game"
    return f"{_name(words)} {lack}, {_CHANGES_NOTHING}"


def _move_names_no_room(words: str, who: str, room: str) -> str:
    place = quoted(words) if words else "That"
    return f"{place} names no one room, so {who} stays in {room} for now."


def _no_way_there(here: str, there: str, known: tuple[str, ...]) -> str:
    ways = f" Known ways lead to {listed(known)}." if known else ""
    return f"No way leads from {here} to {there}.{ways}"


def _unknown_item(words: str) -> str:
    what = quoted(words) if words else "What this is done with"
    return f"{what} is not in the books, {_CHANGES_NOTHING}"


def _tool_not_equipped(item: str, idle: str | None) -> str:
    nor = f" Nor does {idle}, since it is not the weapon that was named." if idle else ""
    return f"{item} adds nothing until it is equipped: `[equip {item}]`.{nor}"


def _hint(words: str, why: str, has_tags: bool) -> str:
    advice = "" if has_tags else " A tag such as `[do …]` would count."
    return f"“{brief(words, 300)}” {_WHY_ONLY_A_HINT[why]}.{advice}"


def _carried_over(words: str, undone: bool) -> str:
    why = "was in an undone round" if undone else "came too late for the last round"
    return (
        f"{quoted(words)} {why}, so it stands in this one. A new action or `[cancel]` replaces it."
    )


def _verb_not_in_play(verb: str, needs: str) -> str:
    rules = "Email Dungeon" if needs == "email dungeon" else f"the {needs} sub-system"
    return f"`[{verb}]` belongs to {rules}, which this game does not use. Any effort can be a `[do …]`."


def _nothing_to_count(who: str, words: str, for_last_round: str | None) -> str:
    lack = (
        f"No words of {who}'s that were left out fit {quoted(words)}"
        if words
        else f"Nothing of {who}'s is left out"
    )
    return f"{lack}, so nothing is counted.{_last_round(for_last_round)}"


def _nothing_to_strike(who: str, words: str, for_last_round: str | None) -> str:
    fit = f" that fits {quoted(words)}" if words else ""
    return f"{who} has no action{fit}, so nothing is struck.{_last_round(for_last_round)}"


def _last_round(tag: str | None) -> str:
    return f" For the round that was last rolled, write `{tag}`." if tag else ""


WORDING: Wordings = {
    # Summaries, to follow the actor's name
    "does": lambda verb, what: third_person(verb) + _after(" ", what),
    "attacks": lambda whom, tool: "attacks" + _after(" ", whom) + _after(" with ", tool),
    "attempts": _attempts,
    "makes_an_attempt": lambda against: "makes an attempt" + _after(" against ", against),
    "uses": lambda what, whom: f"uses {what}" + _after(" on ", whom),
    "gives": "gives {what} to {whom}",
    "goes_to": _goes_to,
    "heads_for": lambda words: f"heads for {words or 'somewhere else'}",
    "heads_somewhere_new": "heads for somewhere new",
    "follows": lambda whom, room: f"follows {whom}" + _after(" to ", room),
    "goes_with_the_others": lambda room: "goes with the others" + _after(" to ", room),
    "acts_on_arrival": "acts on arrival",
    "reading_on_arrival": "On arrival, {who} {summary}",
    "someone": "someone",
    "something": "something",
    "something_unlisted": "a thing that is not in the books",
    "everything": "everything",
    "item_amount": lambda item, amount: item if amount == 1 else f"{item} ×{amount}",
    "item_amounts": "{lots:and}",
    # Rolls that failed
    "does_not_get_to_use_it": "{who} does not get to use it.",
    "rolled_for_peril": "In peril, even this takes a roll.",
    "fumbles_with": "{who} fumbles with {what}, and nothing changes.",
    "still_has": "{who} still has {what}.",
    "still_lying_there": lambda what, several: (
        f"{what} {'are' if several else 'is'} still lying there."
    ),
    "still_in_room": "{who} is still in {room}.",
    "reaches_for": "reaches for {what}",
    "other_takers": "{count} others",
    "others_got_there_first": "The dice choose: {winners:and} got to {item} first.",
    # Refused actions
    "actor_is_down": "{who} is {state}.",
    "actor_is_immobile": "{who} is immobile.",
    "target_is_slain": "{who} is already slain.",
    "target_is_elsewhere": "{who} is not in {room}.",
    "target_is_self": "{who} cannot {verb} {who}. Name someone else.",
    "name_the_item": "Name the item, as in `{example}`.",
    "carries_no_such_item": "{who} carries no {words:quoted}. " + _SHEET_LISTS,
    "has_no_such_item_or_skill": "{who} has no item or skill {words:quoted}. `[sheet]` lists them.",
    "carries_too_few": "{who} carries only {carried} of {item}.",
    "has_nothing_to": "{who} has nothing to {verb}.",
    "has_it_already": "{who} has {what} already.",
    "amount_out_of_range": "An amount is a number from 1 to {most:,}, or “all”.",
    "another_player_has_it": "{who} has {item}, and would have to give it or drop it.",
    "no_longer_there": lambda words: (
        f"{quoted(words)} is no longer there." if words else "Nothing is left to take."
    ),
    "equipped_already": "{item} is equipped already.",
    "not_equipped": "{item} is not equipped.",
    "in_that_room_already": "{who} is in {room} already.",
    "no_way_there": _no_way_there,
    "skill_costs_too_much": "{skill} costs {cost} PP, and {who} has {pp}.",
    # Ignored actions
    "slots_are_full": lambda who, limit, slot: (
        f"{who} has {counted(limit, f'{slot.title()} action')} a round."
    ),
    "simple_standard_in_peril": "In peril, a Simple action counts as a Standard one.",
    "simple_always_standard": "In this game, a Simple action counts as a Standard one.",
    "tag_keeps_the_slot": "A tag goes ahead of marked prose.",
    "cancel_to_change": "To change an action, write `[cancel]` first.",
    # Rulings, for the GM
    "no_target_named": "No target was named, " + _CHANGES_NOTHING,
    "target_could_be": lambda words, rivals: (
        f"{_name(words)} could be {listed(rivals, 'or')}, {_CHANGES_NOTHING}"
    ),
    "copy_is_a_guess": "{who} means a certain one, and {picked} is only a guess at it.",
    "target_is_nobody": _target_is_nobody,
    "new_extra": "{name} has no sheet, so it dodges and takes damage, but never acts or falls. `{tag}` gives it one.",
    "unknown_item": _unknown_item,
    "move_names_no_room": _move_names_no_room,
    "followed_stays": "{followed} goes nowhere, so {who} stays in {room}.",
    "followed_is_lost": "No known way leads to {followed}, so {who} stays in {room}.",
    "healing_without_skill": "No skill that mends is used, so the GM says what this heals.",
    "declared_unrolled": "Declared a {slot:title} action, so it is not rolled.",
    "condition_dropped": "Taken without its condition, {condition:quoted}.",
    # Advice, for the player
    "tool_not_equipped": _tool_not_equipped,
    "weapon_not_carried": "{who} carries no {item}, so it adds nothing. Nor does {idle}, which was not named.",
    "turns_to_a_copy": "{fallen} is down already, so this goes to {other}.",
    "one_item_at_a_time": "An action uses one {item}, and no more.",
    "fewer_lie_there": "There is only {there} of {item} to take.",
    "cannot_use_mending_skill": "{who} cannot use {skill} now, so this is a plain effort.",
    "lacks_guard_skill": "{who} lacks the Guard skill, so guarding is an ordinary roll with no buff.",
    "no_such_stats_here": "Roll to Dodge has no Strength, Charisma or Wisdom, so this is an ordinary roll.",
    "action_carried_over": _carried_over,
    # Hints, and why words were left out
    "hint": _hint,
    "why_only_a_hint": lambda why: f"it {_WHY_ONLY_A_HINT[why]}",
    "has_another_action": "{who} has another action",
    "later_post_stands": "a later post takes its place",
    "mark_goes_first": "a tag or a marked action takes its place",
    "withdrawn_by_player": "it was withdrawn",
    "struck_by_gm": "the GM struck it",
    "gm_counted_other_words": "the GM counted other words in its place",
    "left_out_slain": "{who} is slain",
    "more_left_out": "it is the first of {number:# earlier passage} for which there is no room here",
    # Declarations that cannot be taken
    "applicant_cannot_act": "{who} has not joined yet, and cannot act until then.",
    "gm_has_no_character": "You have no character. To give an NPC an order, write `{tag}`.",
    "player_has_no_character": "You have no character yet. Post an application, starting with `{first_field:title}:`, "
    "to join.",
    "reaction_is_automatic": "There is no need to {verb}: reactions are rolled for you, and spend nothing.",
    "nothing_to_repeat": "{who} did nothing last round that could be repeated.",
    "too_many_actions": "Only the first {most} actions of {who} in a round are read.",
    "no_such_player_character": "{words:quoted} names no one player's character.",
    "not_your_character": "You play {played:and}, not {words:quoted}.",
    "verb_is_no_action": "{verb:quoted} is no action.",
    "verb_not_in_play": _verb_not_in_play,
    "application_needs_a_field": "An application needs a Name and one more field, such as `Creature: Elf`.",
    # The GM's commands
    "nothing_to_count": _nothing_to_count,
    "nothing_to_strike": _nothing_to_strike,
    "gm_order_stands": "Your order for {who} stands in place of their posts. `{tag}` withdraws it.",
    "npc_has_no_posts": "{who} is an NPC, and has no posts.",
    "takes_one_number": "It takes one number.",
    "takes_one_rd": "It takes one RD.",
    "hazard_needs_a_number": "The hazard's number is missing.",
    # Names
    "name_fits_character_and_room": "{words:quoted} fits both a character and a room. Write the name in full.",
    "name_fits_several_accounts": "Several accounts are called {words:quoted}. Give the id: {ids:or}.",
    "name_fits_several": lambda words, kind, known: (
        f"{quoted(words)} fits more than one {kind}{_after(': ', listed(known, 'or'))}. Write the name in full."
    ),
    "name_fits_nothing": "There is no {kind} called {words:quoted}.{hint:more}",
    "name_could_be": "{words:quoted} could be {names:or}. Write the name in full.",
}
