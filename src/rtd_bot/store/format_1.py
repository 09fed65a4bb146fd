"""Turns what format 1 stored into what format 2 stores.

This works on JSON values, and must import none of the game's classes: it has to give the same answer when they have
changed. A key that is not named here keeps its name and its meaning. Both formats may leave out a default value.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_VENUES: dict[str, Json] = {
    "transcript": {"played_from_start": True},
    "forum": {"paged": True, "grace": 600},
    "matrix": {
        "chat": True,
        "direct_messages": True,
        "reactions": True,
        "shows_markers": False,
        "grace": 30,
    },
}

# With these, a game goes on by the rules that it was played by, and its rounds can be played again.
_AS_PLAYED = {"unmarked": "ask", "open_world": False, "layout": "log", "bookkeeping": False}

# The fields that moved to a plug-in: under its key, each old name with the new one.
_Moves = dict[str, dict[str, str]]


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_CHARACTER_MOVES: _Moves = {
    "vitals": _same("hp", "max_hp", "pp", "max_pp"),
    "own attack": {"own attack": "ability"},
    "fortunes": _same("injuries", "butterflies", "spent", "points", "failed", "plan"),
    "dread": _same("fear"),
    "fatigue": {"fatigue": "points"},
    "worn items": _same("wear", "used"),
    "wounded": _same("wounds"),
    "today": {"today": "done"},
}
_ROOM_MOVES: _Moves = {
    "features": _same("terrain", "points", "traps"),
    "lighting": {"light": "level"},
    "dread": _same("fear"),
    "discomfort": _same("conditions"),
    "worn items": _same("wear"),
}
_ITEM_MOVES: _Moves = {
    "lamp": {"light": "reach"},
    "food": {"food": "quality", "raw": "raw"},
    "material": _same("needs"),
}
_STATE_MOVES: _Moves = {
    "campaign": _same("towns", "scene", "scene_began"),
    "calendar": _same("day", "hour"),
}

# A plug-in stores only what differs from its defaults. These are the defaults that are not empty or zero.
_DEFAULTS = {"light": "lit", "scene_began": 1, "day": 1}
_PLUGIN_SETTINGS: dict[str, Json] = {
    "roll to dodge settings": {
        "hp": 100,
        "npc_hp": 20,
        "pp": 20,
        "attack": 12,
        "spirit": 12,
        "defense": 0,
        "hostiles": "attack",
        "bands": [1, 2, 3, 4, 5, 6],
        "names": [
            "Epic Failure",
            "Failure",
            "Partial Success",
            "Success",
            "Perfect Success",
            "Overshoot",
        ],
        "success": 3,
        "natural": [],
        "attack_table": ["0", "0", "2/3", "1", "3/2", "2"],
        "recoil_table": ["1", "0", "0", "0", "0", "1/3"],
        "dodge_table": ["2", "1", "2/3", "1/3", "0", "0"],
        "guard_table": [-1, 0, 1, 2, 3, 3],
        "help_table": [-1, 0, 1, 1, 1, 1],
        "resist_table": ["badly", "fully", "rd", "rd", "rd", "rd"],
        "attack_rulings": [1, 6],
        "dodge_rulings": [6],
        "guard_rulings": [6],
    },
    "email dungeon settings": {
        "max_bonus": 3,
        "static": 5,
        "meeting_wins": True,
        "injury_roll": "sum",
        "stakes": "significant",
        "injury_dice": 1,
        "npc_stat": 2,
    },
    "day settings": {"daylight": 12, "clock": "work"},
    "setback settings": {"setback": -1},
    "travel settings": {"max_fatigue": 6},
    "sleep settings": {
        "sleep_levels": ["restful", "fitful", "poor", "sleepless"],
        "sleep_conditions": ["outdoors", "cold", "hungry", "injured"],
        "sleep_fatigue": [6, 4, 2, 0],
        "sleep_setbacks": [3, 2, 1, 0],
    },
    "repair settings": {"cobble": 1, "mend_damaged": 3, "mend_broken": 6},
    "wound settings": {"harm_levels": ["minor", "serious", "grave", "mortal"]},
}

# The fields of each event that held a finished sentence.
_SENTENCES = {
    "Acted": ("summary", "reason", "outlook"),
    "Rolled": ("title", "caption"),
    "Happened": ("text",),
    "Ruling": ("text",),
    "Notice": ("text",),
    "Hinted": ("text",),
}
_OPTIONAL_SENTENCES = ("reason", "outlook", "title", "caption")


def upgrade_game(old: Json) -> Json:
    """The value of game.json."""
    new = _renamed(old, latest="last_output", gap="reported_gap")
    new["game"] = _saved_game(old["game"]) | {"idle_orders": new.pop("settled", "")}
    _upgrade_each(new, "outbox", _outbox_item)
    _upgrade_each(new, "last_output", _message)
    return new


def upgrade_revision(old: Json) -> Json:
    """The value of a file in rounds/."""
    record = old["record"] | {
        "start": _state(old["record"]["start"]),
        "end": _state(old["record"]["end"]),
    }
    record["first_edition"] = True
    if "orders" in record:
        record["orders"] = _refused_for_good(record["orders"], record.get("events", []))
    _upgrade_each(record, "orders", _order)
    _upgrade_each(record, "events", _event)
    new = old | {"record": record}
    _upgrade_each(new, "carried", _order)
    _upgrade_each(new, "amendments", _order)
    return new


# The game and its messages


def _saved_game(old: Json) -> Json:
    new = _renamed(old, waived="accepted_gap")
    new["state"] = _state(old["state"])
    new["venue"] = _VENUES[old["venue"]]
    if new.pop("undone"):
        new["stage"] = "undone"
    _upgrade_each(new, "inbox", _inbox_post)
    _upgrade_each(new, "carried", _order)
    return new


def _inbox_post(old: Json) -> Json:
    new = _renamed(old, said="statements", before="played_before", done="played", obeyed="attempts")
    if "said" in old:
        new["origin"] = "console" if old["post"]["id"].startswith("private-") else "direct message"
    _upgrade_each(new, "statements", _statement)
    _upgrade_each(new, "attempts", _attempt)
    return new


def _attempt(old: Json) -> Json:
    return old | {"problem": _as_worded(old["problem"])} if old.get("problem") else old


def _outbox_item(old: Json) -> Json:
    new = dict(old)
    message = _renamed(new.pop("letter"), whisper_to="direct_to")
    new["message"] = message | {"kind": new.pop("kind"), "round": new.pop("round", 0)}
    return new


def _message(old: Json) -> Json:
    # Only a private message had anybody who asked for it, and those were never kept as the last output.
    return {key: value for key, value in old.items() if key != "asked_by"}


# Orders and events


def _order(old: Json) -> Json:
    new = old | {"what": _statement(old["what"])}
    if new.pop("private", False):
        new |= {"origin": "console", "audience": "private", "role": "gm"}
    if new.pop("trusted", False):
        new |= {"origin": "correction", "role": "gm"}
    if old["post"].endswith("+edit"):
        new["origin"] = "edit"
    return new


def _refused_for_good(orders: list[Json], events: list[Json]) -> list[Json]:
    """A command that the release refused becomes a mistake, since today's rules might take it.

    Only a notice records a refusal. It names the post, and starts by quoting the command.
    """
    refusals = defaultdict(list)
    for event in events:
        if event["is"] == "Notice":
            command, found, _ = event["text"].partition("` changed nothing. ")
            if found:
                refusals[event.get("post", ""), command.removeprefix("`")].append(event["text"])

    keys = [(order["post"], _as_a_notice_quotes(order["what"]["text"])) for order in orders]
    times_given = Counter(keys)
    kept = []
    for order, key in zip(orders, keys, strict=True):
        # If a post gave it twice and only one was refused, the release understood it.
        if order["what"]["is"] == "Command" and len(refusals[key]) == times_given[key]:
            mistake = {"is": "Mistake", "text": order["what"]["text"], "message": refusals[key][0]}
            kept.append(order | {"what": mistake})
        else:
            kept.append(order)
    return kept


def _as_a_notice_quotes(command: str) -> str:
    shown = (c for c in command[:320] if c.isspace() or unicodedata.category(c) != "Cc")
    words = " ".join("".join(shown).replace("`", "'").split())
    return words if len(words) <= 80 else words[:79].rstrip() + "…"


def _statement(old: Json) -> Json:
    return old | {"message": _as_worded(old["message"])} if old["is"] == "Mistake" else old


def _event(old: Json) -> Json:
    kind, new = old["is"], dict(old)
    for key in _SENTENCES.get(kind, ()):
        is_absent = key in _OPTIONAL_SENTENCES and not old.get(key)
        new[key] = None if is_absent else _as_worded(old[key])
    _upgrade_each(new, "facts", _as_worded)
    _upgrade_each(new, "modifiers", _modifier)
    if kind == "Acted" and old["verb"] == "do" and ": " in old["summary"]:
        lead, _, effort = old["summary"].partition(": ")
        new["summary"] = _note("effort_as_worded", lead=lead, effort=effort)
    if kind == "Rolled" and old.get("caption") == "Against" and not old["dice"]:
        new["static"] = True
    if kind == "Hinted" and new.pop("fix", ""):
        new["tags"] = old["fix"].split(", then ")
    return new


def _modifier(old: Json) -> Json:
    return old | {"name": _as_worded(old["name"])}


def _as_worded(text: str) -> Json:
    return _note("as_worded", text=text)


def _note(code: str, **facts: str) -> Json:
    return {"is": "Note", "code": code, "facts": facts}


# The state


def _state(old: Json) -> Json:
    new = _moved_to_plugins(old, _STATE_MOVES)
    new["settings"] = _settings(old["settings"])
    upgrades = {
        "characters": _character,
        "applicants": _character,
        "rooms": _room,
        "items": _item,
        "skills": _with_affliction,
    }
    for key, upgrade in upgrades.items():
        new[key] = {name: upgrade(value) for name, value in old[key].items()}
    return new


def _settings(old: Json) -> Json:
    new = old | _AS_PLAYED | {"simple_actions": 1, "roll_simple": "in peril"}
    plugins: dict[str, Json] = {
        "email dungeon settings": {"first_judgement": False, "gm_judges": False},
        "roll to dodge settings": {"npc_skills": False, "powders": False},
    }
    for key, defaults in sorted(_PLUGIN_SETTINGS.items()):
        for name, default in defaults.items():
            if (value := new.pop(name)) != default:
                plugins.setdefault(key, {})[name] = value
    return new | {"plugins": dict(sorted(plugins.items()))}


def _character(old: Json) -> Json:
    new = _with_affliction(old)
    _upgrade_each(new, "effects", _effect)
    attack = {key: value for key in ("piercing", "inflicts") if (value := new.pop(key, None))}
    if attack:
        new["own attack"] = {"name": "", **attack}
    return _moved_to_plugins(new, _CHARACTER_MOVES)


def _room(old: Json) -> Json:
    return _moved_to_plugins(old, _ROOM_MOVES)


def _item(old: Json) -> Json:
    return _moved_to_plugins(_with_affliction(old), _ITEM_MOVES)


def _with_affliction(old: Json) -> Json:
    new = dict(old)
    if affliction := old.get("inflicts"):
        new["inflicts"] = affliction | {"effect": _effect(affliction["effect"])}
    return new


def _effect(old: Json) -> Json:
    new = dict(old)
    if fear := new.pop("fear", 0):
        new["stats"] = old.get("stats", {}) | {"fear": fear}
    return new


def _moved_to_plugins(old: Json, moves: _Moves) -> Json:
    new = dict(old)
    plugins: dict[str, Json] = {}
    for key, names in sorted(moves.items()):
        for old_name, new_name in names.items():
            value = new.pop(old_name, None)
            if value and value != _DEFAULTS.get(old_name):
                plugins.setdefault(key, {})[new_name] = value
    return new | {"plugins": plugins}


# Helpers


def _renamed(old: Json, **names: str) -> Json:
    return {names.get(key, key): value for key, value in old.items()}


def _upgrade_each(value: Json, key: str, upgrade: Callable[[Any], Json]) -> None:
    if key in value:
        value[key] = [upgrade(each) for each in value[key]]
