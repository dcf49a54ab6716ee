"""The probability that each decision needs. The network's own line is 0.5."""

ENDS = 0.8
"""A stale fact, shown with its date, costs less than a true one retired."""
ENDS_IF_ANNOUNCED = 0.3
"""Where the wording alone says that something has changed or is off, and for a plan after a loss."""
ENDS_IF_A_MODEL_SAYS_SO = 0.15
"""The network only vetoes a chat model's plain mistakes."""
ENDS_AS_WELL = 0.15
ENDS_PLAN_WITH_THE_LOST = 0.1
REPEATS = 0.9
"""A fact that is held twice costs less than a new one taken for a repeat."""

ANSWERS = 0.5
ANSWERS_SURELY = 0.7
"""Below this an answer is a guess, and is given alone."""
ANSWERS_IN_PART = 0.2
ANSWERS_UNASKED = 0.7
"""For a question that may be mere conversation."""
ANSWERS_AS_SUCCESSOR = 0.1
"""For a fact that ended one which answers. A denial or a moved plan needs none, as it may be only a word or two."""
ANSWERS_AS_WELL = 0.1
"""How far below the best an answer may be, and still come first for being newer."""
OUTDATES_ANSWER = 0.7
"""`ends` between two answers, of which only the newer is then given."""

FORGETS = 0.6
FORGETS_IF_NAMED = 0.25
"""For a text that holds a name from the request."""
IS_LIKE_A_NAME = 0.8
"""`covers`, between one word and each of a few first names."""
LEAVES_ALONE = 0.35
"""Low, since a memory that is not volunteered is no loss."""
