"""The clauses of a sentence: who does what to what, and whether it is really done. The grammar is clause.lark."""

from dataclasses import dataclass, field

from lark import Token, Tree

from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.grammars import Word, branches, extent, leaves, parse_words
from rtd_bot.parsing.lexicon import Form, lexicon
from rtd_bot.parsing.terms import Sentence, Term, read_terms
from rtd_bot.parsing.things import Thing, thing_of

SOMEONE_ELSE = "it is about somebody else"
ADDRESSED = "it is said to somebody"
NEGATED = "it says what will not be done"
SUPPOSED = "it only says what could be done"
ASKED = "it is a question"
NOT_NOW = "it is about another round"
REMARK = "it is a remark"

_PARTS = ("clause", "statement", "fragment", "formula", "question")
_BE = ("am", "is", "are", "was", "were", "be", "been", "'s")


@dataclass
class Clause:
    start: int
    end: int
    link: str
    """The terminal that joins it to what came before. END at the start of a sentence."""
    verb: str = ""
    """Its plain form. Nothing for a fragment or a remark."""
    verb_at: int = 0
    form: Form = "plain"
    formula: str = ""
    subject: str = ""
    """`speaker`, `narrator` for he or she, `party`, `epithet` for "the dwarf", `other`, or nothing."""
    objects: list[Thing] = field(default_factory=list)
    listed: list[Thing] = field(default_factory=list)
    """Further direct objects, after "and"."""
    complements: list[tuple[str, Thing | None]] = field(default_factory=list)
    leads: frozenset[str] = frozenset()
    shades: frozenset[str] = frozenset()
    condition: str = ""
    fallback: bool = False
    """It follows "otherwise" or "or"."""
    void: str = ""
    """Why it is no action, whatever its verb."""


def read_clauses(text: str, start: int, end: int, cast: Cast, *, verb_first: bool = False) -> list[Clause]:
    sentence = read_terms(text, start, end, cast, verb_first=verb_first)
    tree = parse_words("clause", [Word(term.text, term.start, term.end, term.kinds) for term in sentence.terms])
    clauses = _Builder(sentence, text, cast).build(tree) if tree else []
    _shade(clauses, sentence)
    _carry_over(clauses)
    return clauses


class _Builder:
    def __init__(self, sentence: Sentence, text: str, cast: Cast) -> None:
        self._terms, self._text, self._cast = sentence.terms, text, cast

    def build(self, tree: Tree[Token]) -> list[Clause]:
        clauses: list[Clause] = []
        link, condition, fallback, opened = "END", "", False, None
        for node in tree.children:
            if isinstance(node, Token):
                fallback = fallback or node.type == "ELSE"
                if node.type == "ELSE" and opened is None:
                    opened = node.start_pos
                # Of ", and then" the last word says the most. A condition's own "then" says nothing.
                link = link if node.type == "GAP" and link or (condition and opened is not None) else node.type
                continue
            start, end = extent(node)
            if node.data == "condition":
                condition, opened = self._words(start, end), start if opened is None else opened
            elif node.data in ("proviso", "reason"):
                clauses[-1].end = end
                clauses[-1].condition = self._words(start, end) if node.data == "proviso" else clauses[-1].condition
            elif node.data in _PARTS:
                clause = Clause(start if opened is None else opened, end, link if clauses else "END")
                clause.verb_at, clause.condition, clause.fallback = start, condition, fallback
                self._fill(clause, node)
                clauses.append(clause)
                link, opened = "", None
        return clauses

    def _words(self, start: int, end: int) -> str:
        return " ".join(self._text[start:end].split())

    def _term(self, token: Token) -> Term:
        return self._terms[token.line or 0]

    def _things(self, tree: Tree[Token]) -> list[Thing]:
        phrases = branches(tree, "phrase")
        return [thing_of([self._term(token) for token in leaves(phrase)], self._text, self._cast) for phrase in phrases]

    def _fill(self, clause: Clause, tree: Tree[Token]) -> None:
        if tree.data == "formula":
            clause.formula = leaves(tree)[0].type.lower()
            return
        subjects = [thing for subject in branches(tree, "subject") for thing in self._things(subject)]
        clause.objects = self._things(tree)
        for complement in branches(tree, "complement"):
            self._add_complement(clause, leaves(complement)[0], self._things(complement))
        if tree.data == "fragment":
            clause.objects = subjects
            return
        clause.subject = _subject(subjects)
        if tree.data != "clause":
            clause.void = ASKED if tree.data == "question" else REMARK
            return
        verb = self._term(leaves(tree, "VERB")[0])
        helpers = [self._term(token) for token in leaves(tree) if token.type != "VERB"]
        assert verb.verb
        clause.verb, clause.form, clause.verb_at = *verb.verb, verb.start
        clause.leads = frozenset(name for helper in helpers for name in helper.classes if name.startswith("lead"))
        clause.void = _void(clause, helpers)
        if helpers and helpers[0].verb:
            clause.form = helpers[0].verb.form
        if any(leaves(subject, "MAY_I") for subject in branches(tree, "subject")):
            clause.subject, clause.void = "speaker", ASKED
        # "Guard is useless" and "attacking it was a mistake", but not "make sure that the door is shut".
        named = any(thing.names or thing.words.lower().startswith(("the ", "it")) for thing in clause.objects)
        if branches(tree, "claim") and (clause.form == "ing" or not (named or " " in clause.verb)):
            clause.void = REMARK
        if clause.subject in ("other", "epithet") and _is_noise(subjects) and clause.form == "plain" and named:
            clause.subject = ""

    def _add_complement(self, clause: Clause, word: Token, things: list[Thing]) -> None:
        last = clause.complements[-1] if clause.complements else None
        whole = things[0] if things and word == "of" and things[0].kinds & {"npc", "player"} else None
        if word.type == "ALSO":
            if last and last[1]:
                clause.complements += [(last[0], thing) for thing in things[:1]]
            else:
                clause.listed += things[:1]
        elif whole and last and last[1] and "body" in last[1].kinds:  # "at the head of the goblin"
            clause.complements[-1] = (last[0], whole)
        elif whole and not last and clause.objects and "body" in clause.objects[-1].kinds:
            clause.objects[-1] = whole
        else:
            clause.complements.append((word.replace(" ", "-"), things[0] if things else None))


def _subject(things: list[Thing]) -> str:
    kinds = {kind for thing in things for kind in thing.kinds}
    if not things:
        return ""
    for kind, subject in (("self", "speaker"), ("narrator", "narrator"), ("party", "party")):
        if kind in kinds:
            return subject
    return "epithet" if "being" in kinds and things[0].words.lower().startswith("the ") else "other"


def _is_noise(subjects: list[Thing]) -> bool:
    """A word or two that no list knows, such as "welp", is no subject."""
    words = subjects[0].words.lower().split()
    return subjects[0].kinds == {"unknown"} and len(words) < 3 and words[0] not in lexicon().small


def _void(clause: Clause, helpers: list[Term]) -> str:
    kinds = {helper.kinds[0] for helper in helpers}
    if "NOT" in kinds or "lead: not" in clause.leads:
        return NEGATED
    if any(helper.kinds[0] == "MODAL" for helper in helpers):
        return SUPPOSED
    auxiliaries = [helper.text for helper in helpers if helper.kinds[0] == "AUXILIARY"]
    if auxiliaries and auxiliaries[-1] in ("have", "has", "had", "did", "was", "were", "been"):
        return NOT_NOW
    # "I am hit" and "it is cut" are states.
    if helpers and helpers[-1].text in _BE and clause.form != "ing":
        return REMARK
    return ""


def _shade(clauses: list[Clause], sentence: Sentence) -> None:
    """Give each "later" or "playfully" to its clause. Before the first, it colours them all."""
    for at, classes in sentence.shades:
        before = [clause for clause in clauses if clause.start <= at]
        after = [clause for clause in clauses if clause.start > at]
        links = ("PAUSE", "AND", "THEN", "GAP")
        begun = before and any(term.kinds[0] in links and before[-1].end <= term.start < at for term in sentence.terms)
        for clause in after if not before or (begun and after) else before[-1:]:
            in_reason = any(term.kinds[0] in ("WHILE", "IF", "ALSO") and clause.verb_at < term.start < at for term in sentence.terms)
            if not in_reason or at < clause.start:
                clause.shades |= classes
    for clause in clauses:
        if "later" in clause.shades or ("earlier" in clause.shades and clause.form == "past"):
            clause.void = clause.void or NOT_NOW


def _carry_over(clauses: list[Clause]) -> None:
    """A clause with no subject takes that of the one before, if their verbs agree, and with it a "would" or "not"."""
    last: Clause | None = None
    addressed = False
    for clause in clauses:
        if _is_address(clause):
            addressed = True
            if last and not last.subject and clause is clauses[-1]:  # "Run, Todd!"
                for earlier in clauses:
                    earlier.void = earlier.void or ADDRESSED
        if not clause.verb and not clause.subject:
            continue
        if last and not clause.subject and _agrees(last, clause):
            clause.subject = last.subject
            shares = clause.link == "TO" or (last.void != NEGATED and clause.link != "PAUSE") or clause.fallback
            if last.void and shares and (last.verb or clause.link == "TO") and (last.void != REMARK or clause.link == "TO"):
                clause.void = clause.void or last.void
        elif last and not clause.subject and clause.form == "third":
            clause.subject = "other"
        if addressed and clause.subject in ("", "party"):
            clause.void = clause.void or ADDRESSED
        last = clause
    for clause in clauses:
        if clause.verb and clause.subject == "other":
            clause.void = SOMEONE_ELSE


def _agrees(last: Clause, clause: Clause) -> bool:
    if clause.link == "TO" or clause.form == "ing" or last.subject in ("speaker", "narrator"):
        return True
    return bool(last.verb) and (clause.form == last.form or (clause.form != "plain" and last.form != "plain"))


def _is_address(clause: Clause) -> bool:
    """A bare name by itself, as in "Todd, get the door"."""
    if clause.verb or clause.formula or clause.void or clause.complements or len(clause.objects) != 1:
        return False
    thing = clause.objects[0]
    people = thing.kinds & {"player", "npc", "audience", "listener"} or thing.words.lower() in ("everyone", "someone")
    return bool(people) and "self" not in thing.kinds and not thing.words.lower().startswith(("the ", "a ", "my "))
