"""Coverage-guided fuzzing of one reader and the writers. It is not part of the suite.

pip install atheris
python -m tests.markup.fuzz bbcode -max_total_time=600
"""

import sys

import atheris

with atheris.instrument_imports(include=["rtd_bot"]):
    from rtd_bot.markup.bbcode import to_bbcode
    from rtd_bot.markup.document import Block, Document
    from rtd_bot.markup.limits import TooMuch
    from rtd_bot.markup.write import write
    from tests.markup.helpers import DIALECTS, FRAGMENTS, READERS


def text_from(data):
    """Most bytes stand for a piece of markup, which chance alone would take long to spell."""
    return "".join(chr(byte) if byte < 128 else FRAGMENTS[byte % len(FRAGMENTS)] for byte in data)


def main():
    read = READERS[sys.argv.pop(1)]

    def attempt(data):
        try:
            spans = read(text_from(data))
        except TooMuch:
            return
        to_bbcode(spans)
        write(Document("", ((Block("bullet", spans),),)), *DIALECTS[len(data) % len(DIALECTS)])

    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
