"""One piece of a post, such as a clause or a fragment: its words, their cues, and what they name."""

import re
from functools import cached_property

from rtd_bot.model.statements import Action
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.name_index import THINGS, KnownNames
from rtd_bot.parsing.post_text import SPEECH, Range
from rtd_bot.parsing.prose.lexicon import NOTHING, amount_of, known_verb, small_classes
from rtd_bot.parsing.prose.scene.cues import VERB, Cues, cues_of, listed, starts_with
from rtd_bot.parsing.prose.scene.mentions import Mention, mentions_in
from rtd_bot.parsing.prose.scene.spelling import respelt

_SPEECH = re.compile(f"{SPEECH}++")


class PostPiece:
    """A method that takes a place among the words takes one past either end too."""

    def __init__(
        self, words: list[str], place: Range, joint: str, text: str, known: KnownNames
    ) -> None:
        self.start, self.end = place
        self.text = words_between(text, *place)
        self.joint = joint
        """The word or mark before it. Empty at the start of a sentence."""
        self.known = known
        """After a move, these are the names of the room that it leads to."""
        mentions = mentions_in(words, known)
        self.all_words = _respelt(words, mentions)
        names = {at for each in mentions if not each.is_hinted for at in each.places}
        cues = cues_of(self.all_words, names)
        length = _main_clause_length(self.all_words, cues)
        self.words = self.all_words[:length]
        """Those of its main clause: not the last three of "hit the one that bit me"."""
        self._word_cues = cues[:length]
        self.cues = NOTHING.union(*self._word_cues)
        self.mentions = [mention for mention in mentions if mention.start < length]
        self.earlier_things: list[Mention] = []
        """What an "it" would stand for."""
        self.is_talk = False
        self.is_explained = False
        """The scene has read an action from it."""

    @property
    def vocabulary(self) -> Vocabulary:
        return self.known.vocabulary

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def has(self, *words: str) -> bool:
        return any(word in words for word in self.words)

    def has_listed(self, heading: str) -> bool:
        """Whether it has an entry of one of the plain lists of scene.txt."""
        return any(starts_with(self.all_words, at, heading) for at in range(len(self.words)))

    def cues_at(self, at: int) -> Cues:
        return self._word_cues[at] if 0 <= at < len(self.words) else NOTHING

    def place_of(self, cue: str) -> int:
        """That of the first word with the cue. Past the end if none has it."""
        places = (at for at, cues in enumerate(self._word_cues) if cue in cues)
        return next(places, len(self.words))

    def says(self, *cues: str) -> bool:
        """Whether it has a word under any of these headings of scene.txt."""
        return not self.cues.isdisjoint(cues)

    def says_only(self, *cues: str) -> bool:
        """Whether it has nothing but names, numbers, padding and words with these cues."""
        return all(not self.cues_at(at).isdisjoint(cues) for at in self.telling)

    def opens_with(self, cue: str) -> bool:
        """Whether the cue comes no later than its first verb of doing."""
        return self.says(cue) and self.place_of(cue) <= self.verb_at

    @cached_property
    def telling(self) -> list[int]:
        """The places of the words that are no name, number or padding."""
        names = {at for each in self.mentions for at in each.places}
        return [at for at in range(len(self.words)) if at not in names and not self.is_padding(at)]

    def is_padding(self, at: int) -> bool:
        return "padding" in self.cues_at(at) or self.amount_at(at) > 0

    @cached_property
    def first_at(self) -> int:
        """The place of the first word that is no filler, such as "well"."""
        for at, word in enumerate(self.words):
            if "padding" not in self.cues_at(at) or small_classes(word) - {"filler"}:
                return at
        return 0

    @cached_property
    def verb_at(self) -> int:
        """The place of its first verb of doing. Past the end if it has none."""
        verbs = (at for at in self.telling if VERB in self.cues_at(at))
        return next((at for at in verbs if "remark" not in self.cues_at(at)), len(self.words))

    @property
    def has_verb(self) -> bool:
        return self.verb_at < len(self.words)

    def amount_at(self, at: int) -> int:
        """The number that a word gives, or 0."""
        amount = 2 if self.word(at) in listed("two") else amount_of(self.word(at))
        return amount if isinstance(amount, int) else 0

    @property
    def has_amount(self) -> bool:
        return any(map(self.amount_at, range(len(self.words))))

    def named(self, *kinds: str) -> list[Mention]:
        return [mention for mention in self.mentions if not mention.kinds.isdisjoint(kinds)]

    def mention_at(self, at: int) -> Mention | None:
        return next((mention for mention in self.mentions if mention.start == at), None)

    def surely_named(self, *kinds: str) -> list[Mention]:
        """Without those that a word gives beside others, as "potion" does of two potions."""
        named = self.named(*kinds)
        starts = [mention.start for mention in named]
        return [mention for mention in named if starts.count(mention.start) == 1]

    @cached_property
    def things(self) -> list[Mention]:
        """The items, skills and money that it names."""
        return self.surely_named(*THINGS, "money")

    @cached_property
    def ally(self) -> str:
        """The first other player that it names, but not the one of "the pie Todd gave me"."""
        others = (each for each in self.named("player") if "self" not in each.kinds)
        return next((each.name for each in others if not self._is_a_giver(each)), "")

    def _is_a_giver(self, player: Mention) -> bool:
        if self.word(player.end) == "'s":
            return self.mention_at(player.end + 1) in self.things
        return player.start > 0 and self.word(player.end) in ("gave", "bought", "lent")

    def action(self, verb: str, what: str = "", target: str = "") -> Action:
        return Action(self.text, verb, what, target, tagged=False)


def words_between(text: str, start: int, end: int) -> str:
    """As they are quoted: without an emote's stars, and with dots for speech."""
    words = _SPEECH.sub(" … ", text[start:end].replace("*", " "))
    return " ".join(words.split()).strip("… ")


def _respelt(words: list[str], mentions: list[Mention]) -> list[str]:
    names = {at for each in mentions for at in each.places}
    opening = next((at for at, word in enumerate(words) if not small_classes(word)), 0)
    return [
        word if at in names else respelt(word, opens=at == opening) for at, word in enumerate(words)
    ]


def _main_clause_length(words: list[str], cues: list[Cues]) -> int:
    for at in range(1, len(words) - 1):
        has_begun = any(each.isdisjoint(("padding", "remark", "supposing")) for each in cues[:at])
        if "side clause" in cues[at] and has_begun and _starts_a_side_clause(words, at):
            # "Hit whichever is nearest" keeps its object.
            return at + 1 if "foe" in cues[at] else at
    return len(words)


def _starts_a_side_clause(words: list[str], at: int) -> bool:
    before, word, after = words[at - 1 : at + 2]
    if word == "not":
        return "auxiliary" not in small_classes(before)
    if word == "that":  # True of "that bit me", and false of "that door".
        verb = known_verb(after)
        return bool(small_classes(after)) or (verb is not None and verb.form in ("third", "past"))
    return before != "see"  # "See what the shop has"
