"""What the desk says of a job that it has done."""

import math

from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.feedback import Feedback
from rtd_bot.english import counted
from rtd_bot.referee.jobs.interactive import PostingReport
from rtd_bot.referee.jobs.posting import JobResult
from rtd_bot.referee.private.batch import Batch

_MOST_TAGS_SHOWN = 3
_LEFT_TO_WATCH = "The bot is running this game unattended, and posts this. Do not paste it."
_NOT_HEARD = "The players have yet to hear of this. The post for them is at the top of the round."


def of_commands(batch: Batch) -> Feedback:
    """The tags that were given, which teaches the GM to type them."""
    if len(batch.statements) > _MOST_TAGS_SHOWN:
        return Feedback("done", f"{len(batch.statements)} commands given.")
    tags = [" ".join(statement.text.replace("`", "").split()) for statement in batch.statements]
    return Feedback("done", " ".join(f"`{tag}`" for tag in tags))


def of_job(result: JobResult) -> list[Feedback]:
    feedback = [Feedback("note", note) for note in result.notes]
    statuses = [each.document for each in result.messages if each.kind == "status"]
    feedback += [Feedback("note", document=status) for status in statuses]
    public_kinds = {each.kind for each in result.messages if not each.private}
    if public_kinds & {"correction", "undo"} and not result.queued:
        feedback.append(Feedback("note", _NOT_HEARD))
    return feedback


def of_posting(report: PostingReport) -> list[Feedback]:
    match report.outcome:
        case "nothing to post":
            return []
        case "left to watch":
            return [Feedback("note", _LEFT_TO_WATCH)]
        case "delayed":
            return [Feedback("problem", _delay(report))]
        case "awaiting approval":
            return [Feedback("done", "Sent. A moderator has to approve it.")]
        case "posted":
            return [Feedback("done", "Posted.")]


def _delay(report: PostingReport) -> str:
    assert report.reason
    words = f"{for_the_desk(report.reason)} The post is kept."
    if report.wait:
        words += f" Try again in {counted(math.ceil(report.wait), 'second')}."
    return words
