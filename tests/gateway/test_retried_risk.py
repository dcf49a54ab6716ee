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


def test_tries_that_know_nothing_of_each_other_begin_one_spell_however_each_is_read():
    def tried(level, urgency):
        risk = RiskState(level=level, urgency=urgency, about="self", turns=1)
        return record_of("ana", Watch(), stepped(Watch(), risk, "one request"), utc_now(), None, "r1")

    milder, graver, crisis = tries = tried("concern", 0.5), tried("concern", 0.6), tried("crisis", 0.9)
    assert len({spell for record in tries for spell in record.watch.spells}) == 1
    assert milder.events[0].event_id == graver.events[0].event_id != crisis.events[0].event_id
