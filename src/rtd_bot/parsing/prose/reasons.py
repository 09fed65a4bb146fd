"""Why words are no action. report/wording/prose.py has the sentences."""

from rtd_bot.model.notes import Note, note

ADDRESSED = note("words_addressed")
ASIDE = note("words_aside")
ASKED = note("words_asked")
EMPHASIS = note("words_emphasis")
GESTURE = note("words_gesture")
LABEL = note("words_heading")
MENTIONED = note("words_mentioned")
NEGATED = note("words_negated")
NO_ACTION = note("words_without_action")
NOT_UNDERSTOOD = note("words_not_understood")
NOT_NOW = note("words_other_round")
PART = note("words_part_of_action")
REMARK = note("words_remark")
SMALL = note("words_small_print")
SOMEONE_ELSE = note("words_about_another")
SPEECH = note("words_speech")
SPOILER = note("words_in_spoiler")
SUPPOSED = note("words_supposed")
TABLE_TALK = note("words_table_talk")
TALK = note("words_free_talk")
UNMARKED = note("words_unmarked")
UNSURE = note("words_unsure")


def too_many_marks(most: int) -> Note:
    return note("words_past_last_mark", most=most)


def too_many_sentences(most: int) -> Note:
    return note("words_past_last_sentence", most=most)
