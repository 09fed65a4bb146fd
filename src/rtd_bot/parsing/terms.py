"""A sentence as the terminals of clause.lark: which class each word is in, given its neighbours."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rtd_bot.game.names import fold
from rtd_bot.parsing.cast import CHARACTERS, Cast
from rtd_bot.parsing.lexicon import Verb, known_verb, lexicon, matches, misspelt_verb, noun_kinds, stems
from rtd_bot.parsing.naming import Named, name_at

MOST_WORDS = 150
"""Of one sentence. What follows is kept as the action's text, but not parsed."""

_TOKEN = re.compile(
    r"@[\w.=/+-]{1,200}+:[\w.-]*\w|[-=]>|[,;:…—–&+→]|\.\.++|(?<!\w)-++(?!\w)|--++|[\u2600-\u27bf\U0001f300-\U0001faff]"
    r"|(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e])++(?:['’-][^\W_]++)*+(?:(?<=in)['’])?"
)
_SUFFIXES = {"n't": "not", "'ll": "will", "'m": "am", "'d": "would", "'re": "are", "'ve": "have", "'s": "'s"}
_PAUSES = frozenset(",;:…—–")
_SUBJECTS = frozenset({"speaker", "narrator", "party"})
_PRONOUNS = _SUBJECTS | {"reflexive", "listener", "pleading", "pointing", "indefinite"}
_PLACES = frozenset({"preposition", "particle"})
_LINKS = frozenset({"and", "then", "else"})
_OBJECTS = frozenset({"blade", "gun", "weapon", "implement", "shield", "garment", "light", "drink", "food", "being"})
_TERMINALS = {"if": "IF", "while": "WHILE", "not": "NOT", "modal": "MODAL", "auxiliary": "AUXILIARY", "else": "ELSE"}
_VERB_LIKE = re.compile(r".{3,}(?:ify|i[sz]e|ate)$|(?:re|un|de|dis|out|over|counter)-?(.{3,})")
_NOTHING: frozenset[str] = frozenset()


@dataclass(slots=True)
class Term:
    text: str
    """Folded."""
    start: int
    end: int
    kinds: tuple[str, ...]
    classes: frozenset[str] = _NOTHING
    """Its headings in the word lists."""
    verb: Verb | None = None
    named: Named | None = None


@dataclass
class Sentence:
    terms: list[Term] = field(default_factory=list)
    shades: list[tuple[int, frozenset[str]]] = field(default_factory=list)
    """Where words stand that are no part of the syntax but colour a clause: "later", "playfully"."""


@lru_cache(maxsize=8192)
def _spelt_out(token: str) -> tuple[str, ...]:
    if token[0] in ".-…" and token != "->":
        return (",",)
    word = fold(token) or token
    if word in lexicon().contractions:
        return tuple(lexicon().contractions[word])
    ending = next((ending for ending in _SUFFIXES if word.endswith(ending) and word != ending), None)
    return (word.removesuffix(ending), _SUFFIXES[ending]) if ending else (word,)


def split_words(text: str, start: int, end: int) -> tuple[list[str], list[tuple[int, int]]]:
    """The folded words and marks of a sentence, with short forms spelt out, and where each stands."""
    words: list[str] = []
    places: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text, start, end):
        for word in _spelt_out(token[0]):
            words.append(word)
            places.append(token.span())
        if len(words) >= MOST_WORDS:
            break
    return words, places


def read_terms(text: str, start: int, end: int, cast: Cast, *, verb_first: bool = False) -> Sentence:
    """With `verb_first`, the sentence is known to be an order, so that an unknown first word is its verb."""
    return _Tagger(text, start, end, cast, verb_first).read()


class _Tagger:
    def __init__(self, text: str, start: int, end: int, cast: Cast, verb_first: bool) -> None:
        self._text, self._end, self._cast = text, end, cast
        self._words, self._places = split_words(text, start, end)
        self._asks = "?" in text[max(start, end - 4) : end]
        self._sentence = Sentence()
        self._names: dict[int, Named | None] = {}
        self._verb_next = verb_first
        self._has_verb = False
        self._opening = 0
        """While in a condition or the like that stands before its clause: how many terms there were at its start."""

    def read(self) -> Sentence:
        index = 0
        while index < len(self._words):
            index += self._read_at(index)
        self._sentence.terms.append(Term("", self._end, self._end, ("END",)))
        return self._sentence

    # Looking around

    def _word(self, index: int) -> str:
        return self._words[index] if index < len(self._words) else ""

    def _name(self, index: int) -> Named | None:
        if index not in self._names:
            is_word = self._word(index) and self._words[index] not in _PAUSES
            named = name_at(self._words, index, self._cast) if is_word else None
            if named and named.length == 1 and self._classes(index):
                # Will and Hope are names only with their capital.
                person = named.entries[0].kind in CHARACTERS and named.entries[0].words[0] == named.spelt
                named = named if person and self._text[self._places[index][0]].isupper() else None
            self._names[index] = named
        return self._names[index]

    def _classes(self, index: int) -> frozenset[str]:
        """The headings of the one word in words.txt."""
        entries = lexicon().small.get(self._word(index))
        return entries[-1][1] - {"exclamation", "opener"} if entries and not entries[-1][0] else _NOTHING

    def _verb(self, index: int) -> Verb | None:
        word = self._word(index)
        own = (verb for verb in stems(word) if verb.lemma in self._cast.verbs) if self._cast.verbs else iter(())
        return next(own, None) or known_verb(word)

    def _is_adverb(self, index: int) -> bool:
        word = self._word(index)
        return word.endswith("ly") and len(word) > 4 and not (self._verb(index) or noun_kinds(word) or self._name(index))

    def _past_fillers(self, index: int) -> int:
        for _ in range(6):
            found = matches(lexicon().small, self._word(index), self._words, index)
            if found and found[0][1] & {"filler", "then", "soft"}:
                index += found[0][0]
            elif self._is_adverb(index):
                index += 1
            else:
                break
        return index

    def _ends_at(self, index: int) -> bool:
        index = self._past_fillers(index)
        return not self._word(index) or self._word(index) in _PAUSES or bool(self._classes(index) & _LINKS)

    def _object_at(self, index: int) -> bool:
        return bool(self._classes(index) & {"determiner", "pointing", "reflexive", "indefinite"} or self._name(index))

    def _acts_at(self, index: int) -> bool:
        """Whether a verb stands here, as opposed to a noun that is spelt like one."""
        word, named = self._word(index), self._name(index)
        if not word or word in _PAUSES or (named and (named.length > 1 or named.entries[0].kind in CHARACTERS)):
            return False
        if self._classes(index) and word not in ("do", "down", "back", "free", "open", "have", "be"):
            return False
        if self._verb(index) is None:
            return not named and not noun_kinds(word) and self._object_at(index + 1) and self._can_be_verb(index)
        is_thing = (named and named.entries[0].kind != "skill") or (word != "guard" and noun_kinds(word) & _OBJECTS)
        return not is_thing or self._object_at(index + 1) or bool(not named and self._classes(index + 1) & _PLACES)

    def _can_be_verb(self, index: int) -> bool:
        word = self._words[index]
        # A word before a bare name is likelier "poor Todd" than a verb nobody listed.
        bare_name = self._name(index + 1) and not (misspelt_verb(word) or _VERB_LIKE.match(word))
        return word.replace("-", "").isalpha() and "adjective" not in noun_kinds(word) and not (bare_name and self._has_verb)

    def _clause_at(self, index: int) -> bool:
        index = self._past_fillers(index)
        found = matches(lexicon().small, self._word(index), self._words, index)
        opens = _SUBJECTS | _LINKS | {"if", "while", "not", "auxiliary", "modal", "cancel", "rethink", "again", "later"}
        if named := self._name(index):
            after = self._past_fillers(index + named.length)
            verb = self._verb(after)
            if self._classes(after) & {"auxiliary", "modal"} or (verb and verb.form in ("third", "past")):
                return named.entries[0].kind in CHARACTERS
        elif (found and found[0][1] & opens) or self._word(index) in ("it", "you", "as", "before", "after"):
            return True
        return self._acts_at(index)

    def _last(self) -> str:
        return self._sentence.terms[-1].kinds[0] if self._sentence.terms else "END"

    # Writing

    def _add(self, index: int, length: int, *kinds: str, classes: frozenset[str] = _NOTHING) -> Term:
        start, end = self._places[index][0], self._places[index + max(length, 1) - 1][1]
        text = " ".join(self._words[index : index + length])
        term = Term(text, start, end if length else start, (*kinds, "WORD") if length else kinds, classes)
        self._sentence.terms.append(term)
        if kinds[:1] in (("PAUSE",), ("THEN",), ("ELSE",), ("GAP",)):
            self._has_verb, self._opening = False, 0
        elif kinds[:1] in (("AND",), ("TO",), ("AFTER",)):
            self._has_verb = bool(self._opening)
        elif kinds[:1] in (("IF",), ("WHILE",)):
            self._opening = self._opening or (0 if self._has_verb else len(self._sentence.terms))
            self._has_verb = True
        return term

    def _read_at(self, index: int) -> int:
        """Add the term that starts at a word, and return how many words it took."""
        word = self._words[index]
        if word in _PAUSES:
            return self._read_pause(index)
        if word == "'s":
            verb = self._verb(index + 1)
            is_be = not self._has_verb and ((verb and verb.form == "ing") or self._classes(index + 1))
            self._add(index, 1, "AUXILIARY" if is_be else "POSSESSIVE")
            return 1
        named, in_phrase = self._name(index), self._last() in ("DETERMINER", "POSSESSIVE")
        if self._opening and self._ends_opening(index):
            self._add(index, 0, "GAP")
        if not (named and named.length > 1) and not in_phrase:
            taken = self._read_formula(index) or (0 if self._has_verb else self._read_verb(index))
            if taken:
                return taken
        if named:
            self._add(index, named.length, "NAME").named = named
            return named.length
        if in_phrase and "determiner" not in self._classes(index):
            self._add(index, 1)
            return 1
        return self._read_small(index) or self._read_other(index)

    def _read_pause(self, index: int) -> int:
        terms = self._sentence.terms
        following = self._past_fillers(index + 1)
        if self._has_verb and not self._opening and not self._clause_at(index + 1):
            if self._words[index] == ":" and terms[-1].verb:
                if not self._object_at(following) and not self._classes(following) & _PLACES:
                    terms[-1].kinds = ("WORD",)  # "Attack: 4" and "Update: done" are labels.
                    self._add(index, 1, "PAUSE")
                return 1
            if self._classes(following) & _PLACES or self._is_modifier(terms[-1]):
                return 1
            if self._words[index] == "," and {"and", "or"} & set(self._words[index + 2 : index + 9]):
                self._add(index, 1, "ALSO", "PAUSE")
                return 1
        self._add(index, 1, "PAUSE")
        return 1

    def _is_modifier(self, term: Term) -> bool:
        """Like "big" in "the big, ugly goblin"."""
        return term.kinds == ("WORD",) and noun_kinds(term.text) == {"adjective"}

    def _ends_opening(self, index: int) -> bool:
        """Where no comma ends a condition, an order does: "if it moves stab it"."""
        if len(self._sentence.terms) - self._opening < 2 or {",", "then", ";", ":"} & set(self._words[index:]):
            return False
        verb, before = self._verb(index), self._sentence.terms[-1]
        governed = before.classes & (_SUBJECTS | {"auxiliary", "modal", "not", "determiner", "and"}) or before.text == "to"
        return bool(verb and verb.form == "plain" and not governed and self._acts_at(index))

    def _read_formula(self, index: int) -> int:
        """A set phrase that stands by itself."""
        if self._last() not in ("END", "PAUSE", "THEN", "AND", "GAP"):
            return 0
        for length, classes in matches(lexicon().small, self._words[index], self._words, index):
            alone = self._ends_at(index + length)
            formula = classes & {"cancel", "rethink", "again"}
            if formula and (alone or self._clause_at(index + length)):
                self._add(index, length, min(formula).upper())
                self._add(index + length - 1, 0, "GAP")
                return length
            if "exclamation" in classes and (alone or self._classes(index + length) & _SUBJECTS):
                return length
            more = self._word(index + 1)
            if "opener" in classes and (more in _PAUSES or more in ("what", "no") or self._classes(index + 1) & _SUBJECTS):
                return length
        return 0

    def _read_verb(self, index: int) -> int:
        word, last = self._words[index], self._last()
        forced, self._verb_next = self._verb_next, self._verb_next and self._past_fillers(index) > index
        if last == "PREPOSITION" and self._classes(index - 1) & {"preposition"} and not forced:
            return 0
        for verb in stems(word):
            for length, _ in matches(lexicon().idioms, verb.lemma, self._words, index)[:1]:
                rest = next(rest for rest, _ in lexicon().idioms[verb.lemma] if _is_idiom(rest, length, verb, self._words, index))
                if not self._leads(index, verb, length):
                    return self._add_verb(index, length, Verb(" ".join((verb.lemma, *rest)), verb.form))
        for verb in stems(word):
            if taken := self._read_lead(index, verb):
                return taken
        found = self._verb(index)
        opens = last in ("END", "PAUSE", "THEN", "AND", "GAP", "ELSE", "LEAD", "TO", "AFTER", "AUXILIARY", "NOT")
        if self._classes(index) or self._is_adverb(index):
            helps = word in ("do", "does", "did", "have", "be") and not self._object_at(index + 1)
            usable = found and not helps and self._classes(index) <= _PLACES | {"auxiliary"}
            asks = self._asks and word in ("do", "does", "did", "have")
            return self._add_verb(index, 1, found) if found and usable and not asks and (opens or last in ("PRONOUN", "NAME")) else 0
        if (named := self._name(index)) and named.entries[0].kind == "skill" and opens:
            return self._add_verb(index, 1, found or Verb(word, "plain"))
        if named and (not found or (named.entries[0].kind in CHARACTERS and not self._object_at(index + 1))):
            return 0
        following = self._verb(index + 1)
        if opens and following and self._names_a_blow(index, following):
            return 1
        if found is None and (opens or self._after_speaker()):
            found = self._unknown_verb(index, forced=forced or self._after_speaker())
        return self._add_verb(index, 1, found) if found else 0

    def _after_speaker(self) -> bool:
        term = self._sentence.terms[-1] if self._sentence.terms else None
        return bool(term and (term.classes & _SUBJECTS or (term.named and term.named.entries[0].kind == "self")))

    def _names_a_blow(self, index: int, following: Verb) -> bool:
        """Like "sucker" in "sucker punch the guard", where the verb is the second word."""
        hits = lexicon().verbs.get(following.lemma, _NOTHING) & {"attack", "strike"}
        aimed = self._object_at(index + 2) or self._word(index + 2) in ("to", "on", "at", "against")
        own = lexicon().verbs.get(self._words[index], _NOTHING) & {"help", "talk", "thought", "block", "guard", "dodge"}
        return bool(hits and aimed and not own and following.form == "plain" and not self._name(index + 1))

    def _unknown_verb(self, index: int, *, forced: bool) -> Verb | None:
        word = self._words[index]
        if not word.replace("-", "").isalpha() or "adjective" in noun_kinds(word):
            return None
        if slip := None if noun_kinds(word) else misspelt_verb(word):
            return slip
        shaped = _VERB_LIKE.match(word)
        looks = shaped and (not shaped[1] or known_verb(shaped[1])) and self._word(index + 1)
        bare_name = self._name(index + 1) and self._ends_at(index + 2) and not looks
        if forced or looks or (self._object_at(index + 1) and not bare_name and self._word(index + 1) != "one"):
            return max(stems(word), key=lambda verb: verb.form != "plain" and not word.endswith("ss"))
        return None

    def _leads(self, index: int, verb: Verb, length: int) -> bool:
        return any(size >= length for size, _ in matches(lexicon().leads, verb.lemma, self._words, index)) and bool(
            self._lead_at(index, verb)
        )

    def _lead_at(self, index: int, verb: Verb) -> tuple[int, frozenset[str]] | None:
        for length, classes in matches(lexicon().leads, verb.lemma, self._words, index):
            after = self._past_fillers(index + length)
            joined = self._word(after) == "to" or (self._word(after) == "and" and verb.lemma in ("try", "go", "come"))
            if self._word(after) == "not" and self._word(after + 1) == "to":
                return after + 2 - index, classes | {"lead: to avoid"}
            start = self._past_fillers(after + 1) if joined else after
            next_verb = self._verb(start)
            if joined and classes & {"lead: try", "lead: roll"} and not self._object_at(start) and self._word(start):
                negated = self._word(start) == "not"
                return after + 1 + negated - index, classes | {"lead: to avoid"} if negated else classes
            if not self._acts_at(start) or (verb.lemma == "go" and noun_kinds(self._word(start)) & {"way", "scenery"}):
                continue
            bare = verb.lemma in ("go", "come", "let", "see") and not self._classes(start)
            if joined or (next_verb and (next_verb.form == "ing" or (bare and next_verb.form == "plain"))):
                return after + joined - index, classes
        return None

    def _read_lead(self, index: int, verb: Verb) -> int:
        if not (lead := self._lead_at(index, verb)):
            return 0
        self._add(index, lead[0], "LEAD", classes=lead[1]).verb = verb
        self._verb_next = True
        return lead[0]

    def _add_verb(self, index: int, length: int, verb: Verb) -> int:
        self._add(index, length, "VERB").verb = verb
        self._has_verb = True
        return length

    def _read_small(self, index: int) -> int:
        for length, classes in matches(lexicon().small, self._words[index], self._words, index):
            classes -= {"exclamation", "opener", "cancel", "rethink", "again"}
            if classes & {"later", "earlier", "soft"}:
                self._sentence.shades.append((self._places[index][0], classes))
                return length
            if "filler" in classes:
                return length
            if kinds := self._kinds(index, length, classes):
                if kinds == ("PRONOUN",) and classes & _SUBJECTS and self._starts_anew(index + length):
                    self._add(index, 0, "GAP")
                self._add(index, length, *kinds, classes=classes)
                return length
            if "and" in classes:
                return length
        return 0

    def _starts_anew(self, index: int) -> bool:
        """Whether a subject comes where the sentence was in the middle of something: "screw it I attack"."""
        last = self._sentence.terms[-1] if self._sentence.terms else None
        if last is None or last.kinds[0] in ("IF", "WHILE", "ASKS", "_ALSO", "PAUSE", "AND", "THEN", "ELSE", "GAP"):
            return False
        if last.kinds[0] in ("AUXILIARY", "MODAL") and not self._has_verb:
            return False
        return not (self._opening and {",", "then"} & set(self._words[index:]))

    def _kinds(self, index: int, length: int, classes: frozenset[str]) -> tuple[str, ...]:
        """The terminals for an entry of words.txt."""
        word, after, first = self._words[index], index + length, not self._sentence.terms
        verb = self._verb(after)
        gerund = bool(verb and verb.form == "ing" and not self._name(after))
        if "may i" in classes:
            return ("MAY_I",)
        if classes & {"asks", "auxiliary", "modal"} and self._last() in ("END", "PAUSE") and not self._has_verb:
            inverted = self._classes(after) & (_PRONOUNS | {"determiner"}) or self._name(after)
            if word == "should" and inverted and not self._asks:
                return ("IF",)
            if self._asks or ("asks" not in classes and inverted) or (first and "asks" in classes and "if" not in classes):
                return ("ASKS",)
        if "and" in classes or (word == "or" and length == 1):
            return self._conjunction(index, after, classes)
        if "then" in classes:
            return ("THEN",)
        if word in ("before", "after", "by", "without") and length == 1 and gerund:
            return ({"before": "THEN", "after": "AFTER"}.get(word, "WHILE"),)
        clause_follows = self._classes(after) & (_SUBJECTS | {"auxiliary", "modal"})
        if length == 1 and (word in ("as", "before") or (word in ("after", "like", "that") and clause_follows)):
            return ("WHILE",)
        if word == "that" and verb and self._last() in ("WORD", "NAME") and verb.form != "plain":
            return ("WHILE",)
        if word == "to" and length == 1 and self._has_verb and self._is_purpose(self._past_fillers(after)):
            return ("TO",)
        if "if" in classes and self._last() == "VERB" and word == "if":
            checks = self._sentence.terms[-1].text.startswith(("see", "check", "ask", "test", "wonder", "determine"))
            return ("WHILE" if checks else "IF",)
        if "determiner" in classes and (not classes & _PRONOUNS or self._noun_at(after)):
            return ("DETERMINER",)
        if classes & _PRONOUNS:
            return ("PRONOUN",)
        if classes & _PLACES:
            return ("PREPOSITION",)
        return tuple(terminal for name, terminal in _TERMINALS.items() if name in classes)

    def _is_purpose(self, index: int) -> bool:
        verb = self._verb(index)
        place = noun_kinds(self._word(index)) & {"way", "scenery", "body"} and not self._object_at(index + 1)
        return self._acts_at(index) and not place and (verb is None or verb.form == "plain")

    def _noun_at(self, index: int) -> bool:
        word = self._word(index)
        if self._name(index) or (noun_kinds(word) and not self._classes(index) and not self._object_at(index + 1)):
            return True
        return not (self._ends_at(index) or self._classes(index) - {"filler"} or self._verb(index))

    def _conjunction(self, index: int, after: int, classes: frozenset[str]) -> tuple[str, ...]:
        """ "and" joins two clauses, two things or two subjects, or two adjectives, where it is no term at all."""
        link = "ELSE" if "else" in classes else "AND"
        if self._opening:
            return ("AND",)
        if not self._has_verb:
            return ("_ALSO", link) if self._last() in ("NAME", "PRONOUN") and self._words[index] == "and" else (link,)
        if self._words[index] == "so" and not self._acts_at(after):
            return ("WHILE",) if self._word(after) != "i" or self._word(after + 1) in ("can", "do") else (link,)
        if self._clause_at(after) or self._words[index] not in ("and", "plus"):
            return (link,)
        return () if self._is_modifier(self._sentence.terms[-1]) else ("ALSO", link)

    def _read_other(self, index: int) -> int:
        if self._is_adverb(index):
            return 1
        verb, last = self._verb(index), self._sentence.terms[-1] if self._sentence.terms else None
        after_noun = last and (last.named or (last.kinds == ("WORD",) and noun_kinds(last.text) - {"adjective"}))
        if verb and verb.form in ("ing", "past") and self._has_verb and after_noun and self._object_at(index + 1):
            self._add(index, 1, "WHILE")  # "the rope holding Todd" is a rope, and not Todd.
        else:
            self._add(index, 1)
        return 1


def _is_idiom(rest: tuple[str, ...], length: int, verb: Verb, words: list[str], index: int) -> bool:
    return len(rest) + 1 == length and bool(matches({verb.lemma: [(rest, _NOTHING)]}, verb.lemma, words, index))
