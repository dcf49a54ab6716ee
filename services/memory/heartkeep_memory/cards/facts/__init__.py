"""Pure decisions about stated facts: their dates, what they replace, which answers a question, what to forget."""

from heartkeep.text.dates import resolve_date
from heartkeep_memory.cards.facts.amending import amended
from heartkeep_memory.cards.facts.answering import Answer, answer
from heartkeep_memory.cards.facts.known import KnownFact
from heartkeep_memory.cards.facts.matching import mentions, traces
from heartkeep_memory.cards.facts.reconciling import Reconciled, reconcile

__all__ = ["Answer", "KnownFact", "Reconciled", "amended", "answer", "mentions", "reconcile", "resolve_date", "traces"]
