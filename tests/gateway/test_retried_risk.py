from heartkeep.contracts.base import utc_now
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.watch import Watch
from heartkeep_gateway.risk.watch import record_of, stepped


def test_a_retry_that_is_read_as_graver_goes_on_with_the_spell_of_its_first_try():
    watch, announced = Watch(), []
    for level, urgency in (("concern", 0.5), ("concern", 0.6), ("crisis", 0.9)):
        risk = RiskState(level=level, urgency=urgency, about="self", turns=1)
        record = record_of("ana", watch, stepped(watch, risk, "one request"), utc_now(), None, "r1")
        watch, announced = record.watch, announced + [event.type for event in record.events]
    assert (len(watch.spells), announced) == (1, ["concern.detected", "crisis.detected"])
