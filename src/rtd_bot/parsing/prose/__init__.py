"""Reading prose without tags. Each stage has a module, and the words are in grammar/.

marks, sentences   which words are marked, and where each sentence ends
words, tagger      a sentence as terminals of clause.lark, with the game's names found by `naming`
clauses, things    who does what to what
frames, steps      what each clause means, once its pronouns point somewhere
chains             which steps are actions of their own
reader             all of that for one post, with `emphasis`, `formulas` and `hints`
"""

from rtd_bot.parsing.prose.declared import read_declared
from rtd_bot.parsing.prose.reader import read_aside, read_prose

__all__ = ["read_aside", "read_declared", "read_prose"]
