"""The draft as a text file that the GM writes narration in."""

import hashlib
from pathlib import Path

from rtd_bot.disk import make_folder, read_whole, write_whole
from rtd_bot.errors import BotError
from rtd_bot.game.record import Round
from rtd_bot.markup.encoding import decode
from rtd_bot.referee import jobs
from rtd_bot.referee.jobs import Outcome
from rtd_bot.referee.session import Session, Turn
from rtd_bot.report.draft import read_draft, write_draft
from rtd_bot.store.head import DraftFile


def write(session: Session, output: Path | None = None, *, anyway: bool = False) -> tuple[Path, Outcome]:
    """Roll the round and write its draft. What the GM already wrote in the last one goes into the game first."""
    with jobs.drafting(session, anyway=anyway, first=_take_in) as turn:
        record, known = turn.rounds.last().record, _known(turn)
        usual = make_folder(session.claim().path / "drafts") / f"round-{record.number}-{turn.game.marker[-8:]}.txt"
        path = output.absolute() if output else Path(known.path) if known else usual
        if path.exists() and not (known and path == Path(known.path)):
            _take_in(turn, path)
    # Only now that its narration is committed may the file be replaced.
    record = turn.rounds.last().record
    write_whole(path, write_draft(record).encode())
    with session.claim().transaction() as transaction:
        assert transaction.head
        passages = _digests(_passages(path, record))
        transaction.head.draft_file = DraftFile(str(path), turn.game.marker, passages)
    return path, Outcome(turn.news, turn.notes)


def publish(session: Session, file: Path | None = None, *, post: bool = False) -> Outcome:
    return jobs.publish(session, lambda turn: _take_in(turn, file and file.absolute()), post=post)


def _take_in(turn: Turn, path: Path | None = None) -> None:
    """Give the game what the GM changed in the file. Narration that came another way since stays as it is."""
    known = _known(turn)
    if not turn.game.drafted or not (path or known):
        return
    if path is None and known:
        path = Path(known.path)
        if not path.exists():
            turn.notes.append(f"The draft {path} is gone, so only the narration that the bot already had is used.")
            return
    assert path
    passages = _passages(path, turn.rounds.last().record)
    as_written = known.passages if known and Path(known.path) == path else {}
    changed = {name: passages[name] for name, now in _digests(passages).items() if now != as_written.get(name)}
    jobs.narrate(turn, changed)


def _known(turn: Turn) -> DraftFile | None:
    file = turn.head.draft_file
    return file if file and file.marker == turn.game.marker else None


def _passages(path: Path, record: Round) -> dict[str, str]:
    text = decode(read_whole(path), str(path))
    try:
        return read_draft(text, record)
    except BotError as error:
        raise BotError(str(error).replace("Draft file", str(path), 1)) from error


def _digests(passages: dict[str, str]) -> dict[str, str]:
    return {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in passages.items()}
