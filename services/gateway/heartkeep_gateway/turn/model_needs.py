"""Whether the model in force can do what a chat client asks."""

from heartkeep.contracts.passthrough import Passthrough
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Invalid


def unmet(passthrough: Passthrough, model: str | None) -> Invalid | None:
    needs = passthrough.needs
    if model == LOCAL and (beyond := [name for name in needs if name != "response_format"]):
        cause = "not supported by the local model. Set HEARTKEEP_MODEL to a provider's, or turn this off in the client"
        return Invalid(f"{', '.join(beyond)}: {cause}")
    if model is None and needs:
        cause = "not supported by the built-in composer. Set HEARTKEEP_MODEL, or turn this off in the client"
        return Invalid(f"{', '.join(needs)}: {cause}")
    if model is None and passthrough.aside and passthrough.aside.kind == "text":
        return Invalid("messages: the built-in composer cannot summarise or write for the user. Set HEARTKEEP_MODEL")
    return None
