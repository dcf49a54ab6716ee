"""Card numbers and passwords are masked as they come in, unless the user asks for that value to be remembered."""

from heartkeep.contracts.reading import Perceived
from heartkeep.text.secrets import find_secrets, masked


def without_secrets(text: str, perceived: Perceived | None) -> str:
    """`perceived` is the reading of the text as it is. Without one, every secret is masked."""
    request = perceived.cues.request if perceived else None
    wanted: list[str] = []
    if perceived and request and request.action == "remember":
        wanted = [fact.quote for fact in perceived.cues.facts]
    return masked(text, [span for span in find_secrets(text) if not any(text[slice(*span)] in one for one in wanted)])
