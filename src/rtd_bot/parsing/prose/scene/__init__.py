"""A second look at a short post, by what is in the room. It needs no grammar, so it reads fragments.

`reader` joins the others. In the order of their work:

cutting, spelling   cut a sentence into `pieces`
mentions, cues      find what a piece names, and its words' headings in grammar/scene.txt
talk, subjects      mark the pieces that declare nothing
context, pronouns   say what brackets and speech add, and what "it" stands for
post                reads each piece in turn, by `ways`, `trade`, `items`, `deeds` and `blows`
review              puts the grammar's `readings` right
merge, colour       join the two, and fold away what only says how
"""

from rtd_bot.parsing.prose.scene.reader import with_scene

__all__ = ["with_scene"]
