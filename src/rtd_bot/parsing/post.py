"""Reading one post: the one way from spans to what its author asked for."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from rtd_bot.english import shortened
from rtd_bot.markup.spans import JOINER, Spans, Style
from rtd_bot.model.name_matching import words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.settings import Settings
from rtd_bot.model.statements import (
    Action,
    Application,
    LeftOut,
    Mistake,
    PossibleAction,
    Statement,
)
from rtd_bot.model.verbs import VERBS
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing import mistakes
from rtd_bot.parsing.applications import read_quoted_sheet, read_sheets
from rtd_bot.parsing.brackets import Enclosure, pieces_of, within
from rtd_bot.parsing.changes import find_brackets
from rtd_bot.parsing.commands import read_command
from rtd_bot.parsing.first_judgement import with_first_judgement
from rtd_bot.parsing.forms import read_form
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import CODE, SPEECH, PostText, Range, blanked
from rtd_bot.parsing.prose import read_aside, read_prose
from rtd_bot.parsing.prose.companions import as_known_to, labelled_companion
from rtd_bot.parsing.result import Found, Reading
from rtd_bot.parsing.rosters import read_rosters
from rtd_bot.parsing.sheet_answers import is_greeting
from rtd_bot.parsing.tags import read_mistyped, read_tag, starts_tag

__all__ = ["Found", "Reading", "read_post"]

MOST_TAGS = 2000
MOST_REMARKS = 20
"""Of notices, hints and explanations, each. More would bury the result under one post."""

_MOST_ASIDES = 200
_LONGEST_OPENING = 400
"""How much of a tag is looked at to tell what kind it is."""
_LONGEST_QUOTATION = 300
_GM = re.compile(r"gm\b(?![-_.'’]\w)", re.IGNORECASE)
_LETTER = re.compile(r"[^\W_]")
_UNOPENED = re.compile(
    r"(?:^|[({])(?:[^\W\d_][^\[\]\n({]{0,200}+)\]"  # attack goblin]
    r"|\{[^\W\d_][^{}\[\]\n]{0,200}+\}",  # {attack goblin}
    re.MULTILINE,
)
_UNREAD_STYLES = {
    Style.QUOTE: note("words_quoted"),
    Style.STRIKE: note("words_struck_out"),
    Style.CODE: note("words_in_code"),
}
_MARKED = int(Style.BOLD | Style.UNDERLINE | Style.EMOTE)
_USUAL_SETTINGS = Settings()


def read_post(
    spans: Spans, vocabulary: Vocabulary | None, *, acted: bool = False, form: tuple[str, ...] = ()
) -> Reading:
    """Read a post. Without a vocabulary it is skimmed for what needs no names: commands, rosters and sheets.

    `form` tells a skim the labels of the GM's own sheet. An author who has `acted` in an earlier post would be shown
    no hint, so the search for one is spared.
    """
    return _PostReader(
        PostText(spans), vocabulary, vocabulary.form if vocabulary else form, acted
    ).read()


class _PostReader:
    def __init__(
        self, post: PostText, vocabulary: Vocabulary | None, form: tuple[str, ...], acted: bool
    ) -> None:
        self._post, self._vocabulary, self._form, self._acted = post, vocabulary, form, acted
        self._names = KnownNames(vocabulary) if vocabulary else None
        self._by_gm = bool(vocabulary and vocabulary.gm)
        self._may_be_by_gm = self._by_gm or vocabulary is None
        self._found: list[Found] = []
        self._left_out: list[tuple[str, Note]] = []
        self._outside_game: list[Range] = []
        """Commands, rosters and OOC."""
        self._no_prose: list[Range] = []
        """Players' tags and sheets, which are words of the game."""
        self._speech: list[Range] = []
        self._asides: list[Enclosure] = []
        """Speech and OOC."""
        self._tags = 0

    def read(self) -> Reading:
        post, vocabulary = self._post, self._vocabulary
        self._read_pieces(pieces_of(post, vocabulary.settings if vocabulary else _USUAL_SETTINGS))
        for start, end, roster in read_rosters(post, self._unread(post.open)):
            self._found.append(Found(start, end, roster))
            self._outside_game.append((start, end))
        if self._may_be_by_gm and (form := read_form(post, self._unread(post.text, " "))):
            self._found.append(form)
        self._read_sheets()
        has_words = bool(_LETTER.search(blanked(post.own, self._outside_game)))
        if has_words:
            prose = self._unread(blanked(post.open, self._speech, SPEECH))
            self._read_unopened(prose)
            if self._may_be_by_gm and (vocabulary is None or vocabulary.settings.bookkeeping):
                self._found += find_brackets(self._unread(post.open))
            if vocabulary and not self._by_gm:
                self._read_prose(prose, vocabulary)
        if self._names:
            self._read_asides(self._names)
            self._explain_unread_styles()
        explanations = tuple(dict.fromkeys(self._left_out))[:MOST_REMARKS]
        items = self._items()
        if vocabulary and vocabulary.settings.rules == "email dungeon":
            items = with_first_judgement(items, blanked(post.own, self._outside_game))
        return Reading(items, explanations, has_words, self._in_character())

    def _in_character(self) -> str:
        if not self._has_action():
            return ""
        sheets = [
            (each.start, each.end) for each in self._found if isinstance(each.what, Application)
        ]
        hidden = self._post.styled(Style.SPOILER | Style.CODE)
        return " ".join(blanked(self._post.own, [*self._outside_game, *sheets, *hidden]).split())

    def _unread(self, text: str, filler: str = "\n") -> str:
        return blanked(text, self._outside_game + self._no_prose, filler)

    def _statements(self) -> list[Statement]:
        return [found.what for found in self._found]

    def _items(self) -> tuple[Found, ...]:
        """All that was found, in order, with no flood of notices or hints."""
        items = []
        counts: Counter[type] = Counter()
        dropped: list[Found] = []
        for found in sorted(self._found, key=lambda found: found.start):
            what = found.what
            counts[type(what)] += 1
            is_past_limit = counts[type(what)] > MOST_REMARKS
            if not (is_past_limit and isinstance(what, Mistake | PossibleAction) and what.text):
                items.append(found)
            elif isinstance(what, PossibleAction) and what.why == "beside a tag":
                left_out = LeftOut(
                    what.text, note("tag_goes_first"), marked=True, actions=what.actions
                )
                items.append(found._replace(what=left_out))
            elif isinstance(what, Mistake):
                dropped.append(found)
        if dropped and (number := len(_messages_of(dropped) - _messages_of(items))):
            end = items[-1].end
            items.append(Found(end, end, Mistake("", note("more_notices", number=number))))
        return tuple(items)

    def _read_pieces(self, pieces: Iterable[Enclosure]) -> None:
        text = self._post.open
        for piece in pieces:
            whole = (piece.start, piece.end)
            if piece.kind == "ooc":
                self._outside_game.append(whole)
                self._asides.append(piece)
            elif piece.kind == "speech":
                self._speech.append(whole)
                self._asides.append(piece)
            elif JOINER in text[piece.start : piece.end]:
                self._no_prose.append(whole)
            elif self._tags < MOST_TAGS:
                self._read_brackets(piece)
            else:
                self._found.append(Found(*whole, mistakes.too_many(MOST_TAGS)))
                self._no_prose.append((piece.start, len(text)))
                return

    def _read_brackets(self, piece: Enclosure) -> None:
        """Brackets hold a command, a player's tag, or prose that may hold one of those."""
        whole, (start, end) = (piece.start, piece.end), piece.inside
        opening = " ".join(
            self._post.open[start : min(end, start + _LONGEST_OPENING)].split()
        ).lstrip("!")
        said: list[Statement] | None
        if command := self._command(piece, opening):
            said = [command]
            self._outside_game.append(whole)
        elif self._names and (said := self._players_tag(piece, opening, self._names)):
            self._no_prose.append(whole)
        elif not self._names and starts_tag(opening, None):
            self._no_prose.append(whole)
            return
        elif self._is_for_another_bot(piece, opening):
            self._leave_to_another_bot(piece, opening)
            return
        else:
            self._read_pieces(within(self._post, piece))
            return
        self._tags += 1
        self._found += [Found(*whole, what) for what in said]

    def _is_for_another_bot(self, piece: Enclosure, opening: str) -> bool:
        """`!weather Oslo` in a room is. `!stab the troll` is not, since it names something of the game."""
        names = self._names
        if piece.kind != "bang" or not names or not names.vocabulary.chat:
            return False
        words = [word for word in words_of(opening) if word not in ("a", "an", "the", "of", "to")]
        return not names.kinds_in(words) and not any(map(names.is_creature, words))

    def _leave_to_another_bot(self, piece: Enclosure, opening: str) -> None:
        self._no_prose.append((piece.start, piece.end))
        if opening.lower().rstrip(".!?") == "map":
            return  # The referee answers that one.
        text = shortened(self._post.words(piece.start, piece.end), _LONGEST_QUOTATION)
        self._left_out.append((shortened(text), note("for_another_bot")))
        self._found.append(Found(piece.start, piece.end, LeftOut(text, note("for_another_bot"))))

    def _command(self, piece: Enclosure, opening: str) -> Statement | None:
        post, whole = self._post, (piece.start, piece.end)
        # A bare [GM] is a label, as in "[GM] Welcome!".
        if _GM.match(opening) and (len(opening) > 3 or piece.kind == "bang"):
            if piece.kind == "unclosed":
                return mistakes.unclosed(post.words(*whole))
            start = post.open.index(opening[0], piece.inside[0])
            return read_command(post, whole, (start, piece.inside[1]))
        if self._may_be_by_gm and (fix := mistakes.gm_slip(opening)):
            return mistakes.misspelt(post.words(*whole), _written_like(piece, fix))
        return None

    def _players_tag(
        self, piece: Enclosure, opening: str, names: KnownNames
    ) -> list[Statement] | None:
        """What a tag says, or None for brackets that are prose."""
        assert self._vocabulary
        text = self._post.words(piece.start, piece.end)
        if not starts_tag(opening, names):
            fix = None if piece.kind == "unclosed" else read_mistyped(opening, names)
            return [mistakes.misspelt(text, _written_like(piece, fix))] if fix else None
        if piece.kind == "unclosed":
            return [mistakes.unclosed(text)]
        words = self._post.with_mentions(*piece.inside, self._vocabulary.mentions).lstrip("!")
        if piece.kind == "bang" and words.lower().rstrip(".!?") == "help":
            return [Action(text, "guide")]
        actor, label_start = labelled_companion(self._post.open, piece.start, names)
        if actor:
            self._no_prose.append((label_start, piece.start))
            names = as_known_to(actor, names)
        actions = read_tag(text, words, names)
        if isinstance(actions, Mistake):
            return [actions]
        if actions:
            return [replace(action, actor=actor) for action in actions]
        self._left_out.append((shortened(text), note("tag_is_free")))
        return [LeftOut(shortened(text, _LONGEST_QUOTATION), note("tag_is_free"), marked=True)]

    def _read_unopened(self, prose: str) -> None:
        if "]" not in prose and "}" not in prose:
            return
        for found in _UNOPENED.finditer(prose):
            words = self._post.words(*found.span())
            bare = words.strip("(){}[]")
            is_meant = _GM.match(bare) or (self._names and starts_tag(bare, self._names))
            if is_meant and JOINER not in words:
                slip = (
                    mistakes.unopened(words)
                    if words[-1] == "]"
                    else mistakes.misspelt(words, f"[{bare}]")
                )
                self._found.append(Found(*found.span(), slip))

    def _read_sheets(self) -> None:
        post, vocabulary = self._post, self._vocabulary
        # A player may fill the form in within a code block. A GM's code block is an example.
        text = self._unread(post.open if self._by_gm else post.own, " ")
        for lines, application in read_sheets(post, text, self._form, vocabulary):
            if application:
                self._found.append(Found(lines[0][0], lines[-1][1], application))
            if application or len(lines) > 1:
                self._no_prose += lines
        if self._form and not self._by_gm and not self._applications():
            self._found += read_quoted_sheet(post, self._form, vocabulary)

    def _applications(self) -> list[Application]:
        return [what for what in self._statements() if isinstance(what, Application)]

    def _read_prose(self, text: str, vocabulary: Vocabulary) -> None:
        assert self._names
        names, applications = self._names, self._applications()
        new_names = [sheet.fields["name"] for sheet in applications if "name" in sheet.fields]
        if vocabulary.author and not vocabulary.speaker:
            new_names.append(vocabulary.author)  # A newcomer may act under their account's name.
        if new_names:
            names = KnownNames(replace(vocabulary, speaker=(*new_names, *vocabulary.speaker)))
        tagged = self._has_action()
        prose = read_prose(
            self._post,
            text,
            names,
            tagged=tagged,
            acted=self._needs_no_hint(),
            applying=bool(applications) and is_greeting(text) and SPEECH not in text,
        )
        self._left_out += prose.left_out
        for found in prose.found:
            what = found.what
            if tagged and isinstance(what, Action) and what.verb != "cancel" and not what.actor:
                self._left_out.append((shortened(what.text), note("tag_goes_first")))
                what = PossibleAction(what.text, "beside a tag", (what,))
            self._found.append(found._replace(what=what))

    def _has_action(self) -> bool:
        actions = (what for what in self._statements() if isinstance(what, Action))
        verbs = (action.verb for action in actions if not action.actor)
        return any(verb == "again" or VERBS[verb].slot for verb in verbs)

    def _needs_no_hint(self) -> bool:
        """Hints are for those who have a character or could join by acting, and have no action that stands."""
        assert self._vocabulary
        may_join_by_acting = self._vocabulary.settings.joining not in ("open", "approval")
        if not (self._vocabulary.speaker or may_join_by_acting or self._applications()):
            return True
        cancels = any(
            isinstance(what, Action) and what.verb == "cancel" for what in self._statements()
        )
        return self._acted and not cancels

    def _read_asides(self, names: KnownNames) -> None:
        """Nothing in speech or OOC counts, but a tag there, or an action in OOC, is not lost in silence."""
        post = self._post
        wants_hints = not (self._by_gm or self._has_action() or self._needs_no_hint())
        for aside in self._asides[:_MOST_ASIDES]:
            is_ooc = aside.kind == "ooc"
            tags = self._tags_within(aside)
            actions = [action for words in tags for action in _actions_of_tag(words, names)]
            if is_ooc and wants_hints and not actions and len(self._left_out) < MOST_REMARKS:
                actions += read_aside(post, *aside.inside, names)
            text = post.words(aside.start, aside.end)
            if actions:
                words = shortened(text, _LONGEST_QUOTATION)
                hint = PossibleAction(words, "ooc" if is_ooc else "plain", tuple(actions[:10]))
                self._found.append(Found(aside.start, aside.end, hint))
            if is_ooc:
                self._left_out.append((shortened(text), note("words_out_of_character")))
            elif actions or any(map(_GM.match, tags)) or post.style_at(aside.inside[0]) & _MARKED:
                self._left_out.append((shortened(text), note("words_in_speech")))

    def _tags_within(self, aside: Enclosure) -> list[str]:
        """The words between each pair of brackets."""
        post = self._post
        if "[" not in post.open[slice(*aside.inside)]:
            return []
        insides = [piece.inside for piece in within(post, aside) if piece.kind == "tag"]
        return [
            post.words(*inside)
            for inside in insides
            if not {JOINER, CODE} & set(post.open[slice(*inside)])
        ]

    def _explain_unread_styles(self) -> None:
        post = self._post
        for style, why in _UNREAD_STYLES.items():
            for start, end in post.styled(style)[:MOST_REMARKS]:
                words = " ".join(post.text[start : min(end, start + 200)].split())
                is_sheet = any(start <= found.start < end for found in self._found)
                if words and not is_sheet:
                    self._left_out.append((shortened(words), why))


def _messages_of(items: Iterable[Found]) -> set[str]:
    """A note holds a dictionary, so its `repr` stands for it in a set."""
    return {repr(found.what.message) for found in items if isinstance(found.what, Mistake)}


def _written_like(piece: Enclosure, words: str) -> str:
    return f"!{words}" if piece.kind == "bang" else f"[{words}]"


def _actions_of_tag(words: str, names: KnownNames) -> list[Action]:
    actions = read_tag(f"[{words}]", words, names) if starts_tag(words, names) else []
    if isinstance(actions, Mistake):
        return []
    return [action for action in actions if VERBS[action.verb].slot]
