"""The operator's kind of error. A player's mistake is never an exception: it is a notice."""


class BotError(Exception):
    """Something stopped the job. The message is one line that names the cause and says what to do."""


def changed_transcript(line: int, change: str) -> BotError:
    """The venue notices this in old posts, and play in those of the last round."""
    return BotError(
        f"The post at line {line} {change} after its round was played. Put it back as it was, and add "
        "[gm override …] or [gm undo] at the end to change a round; a copy under a new name starts afresh."
    )
