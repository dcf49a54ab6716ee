"""The thing that a calm statement names, such as a job, a pastime or a person, so that a reply can ask about it."""

from collections.abc import Iterator

from heartkeep_responder.phrases.phrasebook import cue_patterns, phrasebook
from heartkeep_responder.phrases.prose import plain
from heartkeep_responder.phrases.situations import stated

_READ_CHARACTERS = 600


def subjects_in(message: str) -> Iterator[tuple[str, str]]:
    """Each kind's phrasebook key, with the words that name the thing."""
    text = message[:_READ_CHARACTERS]
    for key, cue in cue_patterns("subjects"):
        for hit in stated(cue, plain(text)):
            thing = next(filter(None, hit.groups()))
            if f"{key}.proper_name" not in phrasebook():
                yield key, thing
            elif thing.title() in text:
                yield key, thing.title()
