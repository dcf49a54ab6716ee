"""Heartkeep: the self-hosted backend of an emotional-support companion.

The names here and in `heartkeep.affect` are the supported Python surface. Everything else is internal.
"""

from heartkeep.client import AsyncClient, Client
from heartkeep.contracts.cards import Card
from heartkeep.contracts.characters import Character
from heartkeep.contracts.events import Event
from heartkeep.contracts.own_reply import CheckedReply, PreparedTurn
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import SafetyPlan
from heartkeep.problems import Problem
from heartkeep.version import __version__

__all__ = [
    "AsyncClient",
    "Card",
    "Character",
    "CheckedReply",
    "Client",
    "Event",
    "PreparedTurn",
    "Problem",
    "SafetyPlan",
    "Turn",
    "__version__",
]
