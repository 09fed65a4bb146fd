"""An error's advice is written for the command line. The desk keeps the cause, and says what to press."""

from rtd_bot.errors import BotError, WayOut

_LOG_IN = "“Log the bot in” under Setup, or on the start page."
_AT_THE_DESK: dict[WayOut, str] = {
    "go on anyway": "To go on all the same, tick “Open it anyway” under “More” on the start page.",
    "move the game": "The manual's page on the command line tells how to move a game.",
    "name the gm": "Under “More”, give the GM's account as exactly one poster's name is spelt.",
    "name a source": "Give a thread's address from https:// on, a Matrix room, or a file's path.",
    "see the guess": "Open it from the start page to see the guess.",
    "guess anew": "If the board's look has changed, press “Guess again” under Setup.",
    "log in": f"Press {_LOG_IN}",
    "log in to read": f"If it takes a login, press {_LOG_IN} "
    "Or choose pages that you saved from your browser.",
    "log in to matrix": "Press “Log the bot in to Matrix” on the start page.",
    "name the homeserver": "Give the right address in the box “Homeserver”.",
    "use the recovery key": "Set up recovery for the account in Element, "
    "and log in again with its recovery key.",
    "paste": "Copy each result from the desk, and paste it yourself.",
    "say whether it arrived": "Look, and then press “It is there” or “It is not”.",
}


def for_the_desk(error: BotError) -> str:
    way_out = error.advice.way_out
    return f"{error.cause} {_AT_THE_DESK[way_out]}" if way_out else error.cause
