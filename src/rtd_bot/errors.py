"""The operator's kind of error. A player's mistake is never an exception: it is a notice."""


class BotError(Exception):
    """Something stopped the job. The message is one line that names the cause and says what to do."""
