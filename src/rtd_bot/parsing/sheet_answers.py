"""Where an answer ends when its line runs on: "Name: Tor, an ogre. I go to the shop."."""

import re
from functools import cache

from rtd_bot.model.name_matching import fold
from rtd_bot.parsing.grammars import sections
from rtd_bot.parsing.prose.lexicon import known_verb, noun_kinds, verb_classes

_LONGEST_ANSWER = 400
_WORD = re.compile(r"[^\W\d_]++(?:'[^\W\d_]++)?")
_ACTION_LABEL = re.compile(r"[|;,./] *+(?=[*_]{0,3}(?:(?:first|my) )?action[*_]{0,3}:)", re.I)
_BREAK = re.compile(r"[.!|;,]++ ++(?=\S)| (?=\*)| (?=(?:lol|haha|xd)\W*$)", re.IGNORECASE)
_OWN_WORDS = re.compile(r"\*|I\b", re.IGNORECASE)
_ONE_STARRED_WORD = re.compile(r"\*++(\w++)\*")
_I_AM_A = re.compile(r"(?:i['’]?m|i am) an? ", re.IGNORECASE)
# An initial, a word with no vowel such as "Dr.", or another short form of a title.
_TITLE = re.compile(
    r"(?:^|[ .])(?:\w|[b-df-hj-np-tv-xz]+|capt|prof|rev|hon|gen|col|maj|adm|sen|gov|doc|bro|mme"
    r"|mlle|ste|insp|det|ens|lieut|no)\.$",
    re.IGNORECASE,
)
_REMARK = re.compile(r" [(\[]| [-–—] |(?<=[^\W\d]{5})[.!] ")
_SAYS_WHAT_IT_IS = re.compile(
    r"(?:,| [-–—]| and|[.!]) (?:i['’]?m|i am) (?P<own>an? [^()]+)"  # Tor and I'm an ogre
    r"|(?:,| [-–—]) (?P<described>an? [^()]+)"  # Tor, a big ogre
    r"|(?:, | [-–—] | \()(?P<bare>(?-i:[a-z])[\w-]*+(?: [\w-]++)?)\)?\.?$",  # Tor (ogre)
    re.IGNORECASE,
)
_ENDS_IN_ABBREVIATION = re.compile(r"\b(?:\w\.\w|[JS]r)\.$")
_QUOTED_NAME = re.compile(r"[\"“'‘]([^\"“”]+?)\.?[\"”'’]")


@cache
def _greeting_words() -> frozenset[str]:
    return frozenset(word for words in sections("greetings.txt").values() for word in words)


def is_greeting(text: str) -> bool:
    """Whether the words say no more than hello, thanks or "count me in". True of no words."""
    return _greeting_words().issuperset(_WORD.findall(text.lower().replace("’", "'")))


def end_of_answer(field: str, value: str) -> tuple[int, int] | None:
    """Where the answer ends and where the post's own words go on, if they share a line."""
    value = value[:_LONGEST_ANSWER]
    label = _ACTION_LABEL.search(value)
    # Any other answer may well be several sentences.
    if field in ("name", "creature"):
        for found in _BREAK.finditer(value, 1, label.start() if label else len(value)):
            if _ends_the_answer(field, value, found):
                return found.span()
    return label.span() if label else None


def _ends_the_answer(field: str, value: str, mark: re.Match[str]) -> bool:
    before, after = value[: mark.start() + 1], value[mark.end() :]
    if _TITLE.search(before) or before.count("(") > before.count(")"):
        return False
    first_sentence = re.split(r"[.!?]", after, maxsplit=1)[0]
    words = _WORD.findall(fold(first_sentence))
    is_a_list = mark[0].startswith(",")
    if words and is_greeting(first_sentence) and not is_a_list:
        return True
    if len(words) < 2 or _I_AM_A.match(after):
        return False
    starred = _ONE_STARRED_WORD.match(after)
    if starred and mark[0] == " " and not known_verb(fold(starred[1])):
        return False  # "Tor *the* Great" is all one name, unlike "Tor *waves* hello all".
    if _OWN_WORDS.match(after) or (field == "name" and mark[0].startswith((".", "!"))):
        return True
    # "Korg, Walks With Wolves" is a name, and "ogre. Eats rocks" a description.
    verb = known_verb(words[0])
    sets_out = verb and verb.form in ("plain", "third") and verb_classes(verb.lemma) & {"go", "buy"}
    return bool(sets_out) and not (is_a_list and after[0].isupper())


def name_and_creature(value: str) -> tuple[str, str]:
    """The answer to "Name:" as a name, and what it says the character is: "Tor, a big ogre"."""
    value = value[:_LONGEST_ANSWER]
    for found in _SAYS_WHAT_IT_IS.finditer(value):
        creature = found["own"] or found["described"] or found["bare"]
        is_a_creature = not found["bare"] or "being" in noun_kinds(creature.split()[-1])
        if is_a_creature and "?" not in creature:
            return _name(value[: found.start()]), creature.strip()
    return _name(value), ""


def _name(value: str) -> str:
    """The name without a remark after it, quotation marks around it or a closing full stop."""
    name = _REMARK.split(value, maxsplit=1)[0].strip(" ,;*_")
    if not _ENDS_IN_ABBREVIATION.search(name):
        name = name.rstrip(".")
    quoted = _QUOTED_NAME.fullmatch(name)
    return quoted[1] if quoted else name
