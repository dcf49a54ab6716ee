"""Whether the model in force can do what a chat client asks."""

from heartkeep.contracts.passthrough import Features, Passthrough
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.problems import Invalid

OPEN_WEBUIS_OWN = {"get_current_timestamp", "calculate_timestamp"}


def without_idle_tools(passthrough: Passthrough, model: str | None) -> Passthrough:
    """Open WebUI offers its built-in tools with every message, unasked. Refusing those would refuse it altogether."""
    offered = {tool.function.name for tool in passthrough.features.tools or []}
    if model not in (None, LOCAL) or not offered >= OPEN_WEBUIS_OWN or passthrough.needs_the_model:
        return passthrough
    return passthrough.model_copy(update={"features": Features()})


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
