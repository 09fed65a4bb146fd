"""What the pieces of a post take from each other, and from the words around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import SPEECH, PostText, Range, blanked
from rtd_bot.parsing.prose.lexicon import is_off_topic, noun_kinds
from rtd_bot.parsing.prose.scene.cues import listed
from rtd_bot.parsing.prose.scene.cutting import pieces_of
from rtd_bot.parsing.prose.scene.enemies import describes_an_enemy
from rtd_bot.parsing.prose.scene.mentions import Mention
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.pronouns import things_meant
from rtd_bot.parsing.prose.scene.subjects import NARRATORS, is_an_order, is_put_as_a_deed
from rtd_bot.parsing.prose.scene.talk import goes_along, is_question, mark_talk
from rtd_bot.parsing.prose.sentences import sentences

_LONGEST_GLOSS = 40
_GLOSS = re.compile(rf"(?<!\()\(([^()\n]{{1,{_LONGEST_GLOSS}}})\)")
_A_NUMBER = re.compile(r"(?:no\.? ?|#|number )?[0-9]{1,2}")
_AN_ATTEMPT = re.compile(r"(?:trying|rolling|roll) to ", re.IGNORECASE)
_SPEECH = re.compile(f"{SPEECH}++")
_LONGEST_POST = 800
"""In characters. Of a longer one, only the words that may act are read."""
_TERSE, _SHORT, _LONGEST_ORDER = 9, 36, 7
"""In words."""
_PASSED_ON = ("buying", "choosing", "selling", "taking", "giving", "wearing", "keeping", "haggling")
"""The cues that "buy a rope" passes on to the "a lamp" that follows it."""


class PostPieces:
    def __init__(
        self, source: PostText, text: str, declared: Sequence[Range], known: KnownNames
    ) -> None:
        """`text` has all but the prose blanked, and `declared` are its sentences that may act."""
        self._source, self._text, self._known = source, text, known
        by_sentence = [pieces_of(text, sentence, known) for sentence in declared]
        pieces = [piece for sentence in by_sentence for piece in sentence]
        self.is_story = self._is_story(pieces)
        for (start, end), sentence in zip(declared, by_sentence, strict=True):
            mark_talk(sentence, asks="?" in text[start:end][-3:], is_story=self.is_story)
        self.own = sorted([*pieces, *self._glosses(declared)], key=lambda piece: piece.start)
        """Those that may act."""
        self._length = sum(len(piece.all_words) for piece in self.own)
        is_read_whole = len(text) <= _LONGEST_POST
        self.speech = list(self._speech()) if is_read_whole else []
        self.unmarked = self._pieces_in(blanked(text, declared)) if is_read_whole else []
        """Those around a mark, which may say whom or what it is about."""
        _mark_topics(self.own)
        _link(self.own, [*self.unmarked, *self.speech])

    @property
    def is_at_shop(self) -> bool:
        return self._known.vocabulary.at_shop or any(each.vocabulary.at_shop for each in self.own)

    def declares(self, piece: PostPiece) -> bool:
        return not piece.is_talk and self._is_trusted(piece)

    def _is_trusted(self, piece: PostPiece) -> bool:
        """Whether a piece may be read by its cues. Among many words, some are always a cue by chance.

        So a longer post needs a piece that names something of the scene, or that is a plain order.
        """
        if self._length <= _TERSE and self.is_short:
            return True
        if any(not each.is_hinted and "self" not in each.kinds for each in piece.mentions):
            return True
        if not self.is_short:
            return False
        is_brief = len(piece.words) <= _LONGEST_ORDER and not self.speech
        if is_brief and piece.has_verb and is_put_as_a_deed(piece):
            return True
        return _is_unmistakable(piece) or describes_an_enemy(piece) or bool(things_meant(piece))

    @property
    def is_short(self) -> bool:
        """Speech counts, since the words around it are mostly gestures."""
        return self._length + sum(len(piece.all_words) for piece in self.speech) <= _SHORT

    def _is_story(self, pieces: list[PostPiece]) -> bool:
        """Whether "he", "she" and a past tense tell of the speaker's character."""
        if SPEECH in self._text or any(piece.named("self") for piece in pieces):
            return True
        words = [word for piece in pieces for word in piece.all_words]
        if is_off_topic(words) or any("table-talk" in noun_kinds(word) for word in words):
            return False
        if any(map(_is_narrated, pieces)):
            first = pieces[0]
            is_gossip = first.has("i", "me", "my") or (first.ally and not _is_narrated(first))
            return not is_gossip and not is_an_order(first)
        # Some tell their story as "I climbed the stairs.", with all its capitals and stops.
        is_careful = "I " in self._text and self._text.rstrip().endswith(".")
        return is_careful and not any(piece.says("another time") for piece in pieces)

    def _glosses(self, declared: Sequence[Range]) -> Iterator[PostPiece]:
        """Round brackets that hold nothing but names say what was meant: "kill it (rat 2)".

        So does "(trying to fool him)".
        """
        if not declared:
            return
        whole, end = self._source.open, declared[-1][1] + _LONGEST_GLOSS + 4
        for gloss in _GLOSS.finditer(whole, declared[0][0], end):
            is_an_aside = not self._text[gloss.start() : gloss.end()].strip(" ")
            pieces = pieces_of(whole, gloss.span(1), self._known) if is_an_aside else []
            has_a_name = any(piece.mentions for piece in pieces)
            has_only_names = has_a_name and all(piece.says_only("aiming") for piece in pieces)
            is_a_number = self._known.vocabulary.in_fight and _A_NUMBER.fullmatch(gloss[1])
            if has_only_names or is_a_number or _AN_ATTEMPT.match(gloss[1]):
                yield from pieces

    def _speech(self) -> Iterator[PostPiece]:
        for speech in _SPEECH.finditer(self._text):
            spoken = blanked(self._source.open[: speech.end()], [(0, speech.start())])
            yield from self._pieces_in(spoken)

    def _pieces_in(self, text: str) -> list[PostPiece]:
        found = []
        for start, end in sentences(text, []):
            pieces = pieces_of(text, (start, end), self._known)
            mark_talk(pieces, asks="?" in text[start:end][-3:], is_story=False)
            found += pieces
        return found


def _is_unmistakable(piece: PostPiece) -> bool:
    """A blow at somebody, a rest, or a way of leaving."""
    is_aimed = piece.says("foe") and (
        piece.has_listed("aimed") or piece.has("him", "same", "whatever")
    )
    if is_aimed and (piece.says("violent", "rough") or piece.has("same", "again")):
        return True
    is_only_a_way = piece.says("going", "in", "back") and piece.says_only(
        "going", "in", "back", "foe"
    )
    is_through_a_door = piece.says("door") and piece.has("through")
    is_to_help = piece.says("going") and piece.says("helping")
    leaves = is_only_a_way or is_through_a_door or is_to_help or goes_along(piece)
    return leaves or piece.says("stairs", "following", "shop", "resting")


def _is_narrated(piece: PostPiece) -> bool:
    """ "They" is the enemy more often than the speaker, unless it handles a thing or goes along."""
    if piece.word(0) == "they":
        return bool(piece.things) or piece.says("following")
    return piece.word(0) in NARRATORS


def _mark_topics(pieces: list[PostPiece]) -> None:
    for piece, following in pairwise(pieces):
        refers_back = not listed("referring back").isdisjoint(following.words)
        if refers_back and piece.things and not piece.has_verb:
            piece.is_talk = piece.is_talk or _is_only_a_topic(piece, following)


def _is_only_a_topic(piece: PostPiece, following: PostPiece) -> bool:
    """As the bell is in "The bell. Is it any good?", "Bells, love them" and "The bell. Sell it"."""
    if following.says("giving", "selling") and not following.says("wearing"):
        return not following.things and not piece.vocabulary.at_shop
    is_wanted = piece.has_listed("wanted") or piece.says("buying") or len(piece.telling) > 1
    return not is_wanted and (is_question(following) or following.has_listed("opinion"))


def _link(pieces: list[PostPiece], around: list[PostPiece]) -> None:
    """Tell each piece what "it" would be, and give each item of a list the list's verb."""
    earlier = [each for each in around if each.things and pieces and each.start < pieces[0].start]
    things: list[Mention] = earlier[-1].things if earlier else []
    for at, piece in enumerate(pieces):
        piece.earlier_things = things
        if at and _continues_a_list(pieces[at - 1], piece):
            if not pieces[at - 1].is_talk:
                piece.cues |= pieces[at - 1].cues.intersection(_PASSED_ON)
            things = [*things, *piece.things]
        elif piece.things and piece.joint in ("and", "plus") and at and pieces[at - 1].says_only():
            things = [*things, *piece.things]  # "Rope and lamp come to 9"
        elif not things or any("money" not in thing.kinds for thing in piece.things):
            things = piece.things


def _continues_a_list(before: PostPiece, piece: PostPiece) -> bool:
    starts_with_a_thing = any(each.start <= 1 for each in piece.things) and not piece.has_verb
    is_bare = piece.says_only() or (starts_with_a_thing and piece.joint == "and")
    is_an_item = bool(piece.things) and is_bare
    follows_an_item = bool(before.things) and piece.joint in ("and", ",", "plus")
    is_its_heading = not before.things and piece.joint in (":", "")
    return is_an_item and (follows_an_item or (is_its_heading and before.has_verb))
