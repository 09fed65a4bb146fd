"""Why a post's words were not taken for an action. The codes are those of parsing/prose/reasons.py."""

from rtd_bot.report.wording import Wordings

WORDING: Wordings = {
    "words_about_another": "it is about somebody else",
    "words_addressed": "it is said to somebody",
    "words_aside": "it is an aside",
    "words_asked": "it is a question",
    "words_emphasis": "it is only emphasis",
    "words_free_talk": "talk is free, and needs no roll",
    "words_gesture": "it is a gesture",
    "words_heading": "it is a heading",
    "words_in_spoiler": "it is inside a spoiler",
    "words_mentioned": "it only speaks of an action",
    "words_negated": "it says what will not be done",
    "words_not_understood": "it may be one more action, but was not understood",
    "words_other_round": "it is about another round",
    "words_part_of_action": "it is part of another action",
    "words_past_last_mark": "only the first {most} marked passages of a post are read",
    "words_past_last_sentence": "only the first {most} marked sentences of a post are read",
    "words_remark": "it is a remark",
    "words_small_print": "it is in small print",
    "words_speech": "it is speech",
    "words_supposed": "it only says what could be done",
    "words_table_talk": "it is about the game, and not in it",
    "words_unmarked": "it is not marked as an action",
    "words_unsure": "it may not be meant as an action",
    "words_without_action": "no action was found in it",
}
