"""The scene's reading of a post beside the grammar's. A sure reading of the grammar's stands."""

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.prose.scene.deeds import effort_in
from rtd_bot.parsing.prose.scene.enemies import enemy_meant, names_an_enemy
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.post import SeenAction
from rtd_bot.parsing.prose.scene.readings import PlacedAction, is_sure, strikes

_ONE_A_POST = ("move", "attack", "rest", "unlock", "guard", "wait", "help")


def merged(
    parsed: list[PlacedAction], seen: list[SeenAction], pieces: list[PostPiece], known: KnownNames
) -> list[PlacedAction]:
    merger = _Merger(parsed, known)
    merger.take_in(seen)
    for piece in pieces:
        merger.aim_by(piece)
    return merger.readings


class _Merger:
    def __init__(self, parsed: list[PlacedAction], known: KnownNames) -> None:
        self.readings = parsed
        self._known, self._vocabulary = known, known.vocabulary

    def take_in(self, seen: list[SeenAction]) -> None:
        """First what both have found, since that shows which pieces the grammar has used."""
        new = [each for each in seen if not self._joins_its_like(each)]
        for each in new:
            if not self._joins_its_like(each) and not self._is_ruled_out(each):
                each.piece.is_explained = True
                self._free_from_conditions(each.piece)
                self.readings.append(PlacedAction.at(*each))

    def _free_from_conditions(self, piece: PostPiece) -> None:
        """The grammar takes a second deed that has an "if" for the condition of the first."""
        for reading in self.readings:
            if piece.text in reading.action.condition:
                reading.action = replace(reading.action, condition="")

    def _joins_its_like(self, seen: SeenAction) -> bool:
        piece, action = seen
        same = next((each for each in self.readings if self._is_same(each.action, action)), None)
        if same is None:
            return False
        same.action = self._better_of(same.action, seen)
        if same.core is None or not same.core.is_explained:
            same.core = piece
        piece.is_explained = True
        return True

    def _is_same(self, was: Action, action: Action) -> bool:
        if was.heals:
            return action.verb == "use" and action.object in self._vocabulary.mends
        if not is_sure(was, self._known) and was.verb != "do":
            return was.verb == action.verb or (was.verb, action.verb) == ("take", "buy")
        if was.verb != action.verb:
            return False
        if action.verb in _ONE_A_POST or (was.amount == "all" and not was.object):
            return True
        is_for_another = action.verb == "give" and was.target != action.target
        return was.object == action.object and not (is_for_another and self._is_known(was.target))

    def _is_known(self, name: str) -> bool:
        return self._known.knows(name, ("player", "npc"))

    def _better_of(self, was: Action, seen: SeenAction) -> Action:
        piece, action = seen
        if not was.heals and not is_sure(was, self._known):
            return replace(action, text=was.text, declared=was.declared, condition=was.condition)
        is_guessed = was.verb == "move" and not was.follows and not piece.named("room")
        if is_guessed and not action.follows and piece.says("up", "down", "stairs"):
            return replace(was, object=action.object)  # The descriptions know which way is up.
        says_how_many = action.amount != 1 or piece.has_amount
        if was.verb == "attack":
            # "Hit the one that is biting Todd" is no blow at Todd.
            misses_its_mark = self._known.knows(was.object, ("player",)) and piece.has("one")
            if action.object or misses_its_mark:
                return replace(was, object=action.object, any_one=not action.object)
        elif was.verb in ("buy", "take") and was.object and says_how_many:
            return replace(was, amount=action.amount)  # "2 pies 1 bomb"
        elif was.verb == "use" and was.target and not piece.ally and piece.has("'s"):
            return replace(was, target=action.target)  # "Eat Todd's pie"
        elif action.target and not self._is_known(was.target):
            return replace(was, target=action.target)
        return was

    def _is_ruled_out(self, seen: SeenAction) -> bool:
        """The grammar has another use for the thing or the words, or the post has its one blow."""
        piece, action = seen
        if any(each.action.condition and each.core is piece for each in self.readings):
            return True
        sure = [each for each in self.readings if is_sure(each.action, self._known)]
        if self._is_a_second_blow(seen, [each.action for each in sure]):
            return True
        here = [each.action for each in sure if each.is_parsed and each.core is piece]
        if action.verb == "move":
            return any(was.verb not in ("buy", "equip", "use", "help") for was in here)
        if action.verb in _ONE_A_POST:
            return any(was.verb != "equip" or not names_an_enemy(piece) for was in here)
        is_rung_for = action.verb == "give" and piece.has("for")  # "Ding, bell for Todd"
        if is_rung_for and any(each.action.object == action.object for each in sure):
            return True
        return any(action.object in (was.object, was.tool) for was in here)

    def _is_a_second_blow(self, seen: SeenAction, sure: list[Action]) -> bool:
        piece, action = seen
        vocabulary = self._vocabulary
        if action.verb != "attack" and not strikes(action, vocabulary):
            return False
        if any(strikes(was, vocabulary) for was in sure):
            return True
        if any(was.verb in ("guard", "help") for was in sure):
            is_aimed = bool(piece.named("self")) or piece.has("at")
            return not (is_aimed and names_an_enemy(piece))
        # Beside a pie or an effort, it takes more than a violent word to be a blow as well.
        efforts = (each.core for each in self.readings if each.action.verb == "do" and each.core)
        has_an_effort = any(
            effort_in(each) for each in efforts if each is not piece and not each.is_explained
        )
        is_busy = has_an_effort or any(was.verb == "use" for was in sure)
        is_plain = names_an_enemy(piece) or piece.has("attack")
        return action.verb == "attack" and is_busy and not is_plain

    def aim_by(self, piece: PostPiece) -> None:
        """A name may stand apart: "Ring the bell. Target: Todd", "Rat 2 is hurt, finish it"."""
        is_a_name = piece.says_only("aiming") and not piece.is_talk
        enemy = enemy_meant(piece) if is_a_name or piece.is_talk else ""
        kindnesses = (*self._vocabulary.charms, *self._vocabulary.mends)
        for reading in self.readings:
            action = reading.action
            if action.target:
                continue
            if action.verb == "attack" and enemy and action.object not in self._vocabulary.enemies:
                if is_a_name or _refers_back(reading, piece):
                    reading.action = replace(action, object=enemy, any_one=False)
            elif is_a_name and strikes(action, self._vocabulary):
                reading.action = replace(action, target=enemy)
            elif is_a_name and action.object in kindnesses and reading.place < piece.start:
                reading.action = replace(action, target=piece.ally)


def _refers_back(attack: PlacedAction, piece: PostPiece) -> bool:
    has_pronoun = attack.core is not None and attack.core.has("it", "him", "her", "that")
    return has_pronoun and piece.start < attack.place
