"""A post's words, in forms that outlast a change of its id, its place or its white space."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import text_of

_WORD = re.compile(r"\S+")
_NO_LETTER = re.compile(r"[\W_]+")


class PostWords(NamedTuple):
    text: str
    words: tuple[str, ...]
    starts: tuple[int, ...]
    """The offset of each word."""

    @classmethod
    def of(cls, post: Post) -> Self:
        text = text_of(post.spans)
        found = list(_WORD.finditer(text))
        return cls(text, tuple(word[0] for word in found), tuple(word.start() for word in found))

    def offsets(self, first: int, end: int) -> tuple[int, int]:
        """Where a run of the words starts and ends in the text."""
        return self.starts[first], self.starts[end - 1] + len(self.words[end - 1])

    def is_line_border(self, index: int) -> bool:
        """Whether the word at this index starts a line, or the text ends there."""
        return (
            index in (0, len(self.words))
            or "\n" in self.text[self.starts[index - 1] : self.starts[index]]
        )


def count_words(post: Post) -> int:
    """Much quicker than `PostWords.of`."""
    return len(text_of(post.spans).split())


def letters_of(post: Post) -> str:
    """Its letters and digits alone, which stay the same when another engine renders it."""
    return _NO_LETTER.sub("", text_of(post.spans)).casefold()


def digest_of_post(post: Post) -> str:
    return digest_of(text_of(post.spans).split())


def digest_of(words: Iterable[str]) -> str:
    return hashlib.blake2s(" ".join(words).encode(errors="replace"), digest_size=6).hexdigest()
