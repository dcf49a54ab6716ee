"""Pure decisions about stated facts: their dates, what they replace, which answers a question, what to forget."""

from heartkeep_memory.facts.amending import amended
from heartkeep_memory.facts.answering import Answer, answer
from heartkeep_memory.facts.dates import resolve_date
from heartkeep_memory.facts.known import KnownFact
from heartkeep_memory.facts.matching import mentions, traces
from heartkeep_memory.facts.reconciling import Reconciled, reconcile

__all__ = ["Answer", "KnownFact", "Reconciled", "amended", "answer", "mentions", "reconcile", "resolve_date", "traces"]
