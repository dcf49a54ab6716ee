"""The words with which people open a request to the companion."""

import re

from heartkeep.text.words import any_of, listed

_FILLERS = listed("""
    ok okay so and but also now oh hey hi hello um umm hmm uh ugh wait actually well no yes yeah sorry btw anyway just
    then again honestly kindly oops quick_question by_the_way you_know_what on_second_thought never_mind nevermind nvm
    hang_on hold_on whoops one_more_thing scratch_that
    heartkeep maybe bitte por_favor s'il_te_plaît s'il_te_plait
""")
_COURTESIES = (
    r"please|pls|plz|(?:can|could|would|will) (?:you|u)(?: mind)?|(?:can|could) we|is it possible (?:for you )?to"
    r"|i(?: want| need|'?d like| would like|'?d love|'?d prefer| am asking|'?m asking) (?:for )?(?:you|u) to"
    r"|i(?:'?d| would) (?:(?:rather|prefer)(?: that)? you|(?:appreciate|like|prefer) it if you(?: could| would)?)"
    r"|i wish you(?:'d| would)"
    r"|you (?:can|should|need to|must)|go ahead and|make sure (?:you|to)|do me a favou?r and|are you able to"
    r"|if (?:you (?:can|could)|possible)"
)
FILLER = rf"(?:{any_of(_FILLERS)}[,:]? ){{0,4}}"
LEAD_IN = rf"(?:(?:{any_of(_FILLERS)}|{_COURTESIES})[,:]? ){{0,6}}"
TRAILER = r"(?:,? (?:please|pls|plz|again|for me|now|right now|ok|okay|thanks|thank you|too|then|for good|completely))*"
_COURTESY = re.compile(rf"\b(?:{_COURTESIES})\b")


def is_polite(words: str) -> bool:
    """Whether the words plainly address the companion, as "please" and "could you" do."""
    return _COURTESY.search(words) is not None
