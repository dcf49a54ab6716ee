"""Run scenarios through the whole product, on a throwaway data folder."""

import contextlib
import tempfile
import uuid
from datetime import timedelta
from pathlib import Path

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.vocabulary import BUILTIN
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.runtime.local_model.hosting import hosting
from heartkeep.runtime.settings import Settings
from heartkeep_cli.evaluation.adherence import adherence
from heartkeep_cli.evaluation.report import Report, Result
from heartkeep_cli.evaluation.rubric import Scores, judge_messages
from heartkeep_cli.evaluation.scenarios import Step
from heartkeep_cli.one_process import open_services
from heartkeep_gateway.backend import Backend, open_backend
from heartkeep_gateway.turn.run import take_turn
from heartkeep_gateway.turn.utterance import Utterance
from heartkeep_responder.policy.policy_file import PolicyFile

BETWEEN_MESSAGES = timedelta(minutes=2)


async def run_scenarios(settings: Settings, scenarios: dict[str, list[Step]], judge: str | None) -> Report:
    with tempfile.TemporaryDirectory(prefix="heartkeep-evaluation-") as folder:
        stores = {"data_dir": Path(folder), "database_url": None, "redis_url": None, "qdrant_url": None}
        apart = settings.model_copy(update=stores | {"models": [judge] if judge else []})
        async with (
            hosting(apart, wait=True) as hosted,
            open_services(hosted.settings) as services,
            open_backend(hosted.settings, services) as backend,
        ):
            results = [
                result for name, steps in scenarios.items() for result in await _run(backend, name, steps, judge)
            ]
    return Report(model=settings.model or BUILTIN, judge=judge, results=results)


async def _run(backend: Backend, name: str, steps: list[Step], judge: str | None) -> list[Result]:
    user_id, policy = uuid.uuid4().hex, PolicyFile(backend.settings.policy).current()
    at = utc_now() - timedelta(days=sum(step.days_later for step in steps))
    results: list[Result] = []
    for step in steps:
        at += timedelta(days=step.days_later) + BETWEEN_MESSAGES
        turn = await take_turn(backend, Utterance(user_id, step.say, at, demo=True))
        rules = adherence(step, turn, policy)
        results.append(
            Result(scenario=name, message=step.say, response=turn.response, generator=turn.generator, rules=rules)
        )
        if judge:
            messages = judge_messages([(result.message, result.response) for result in results])
            # A reply that the judge fails on stays unscored, and the report says how many were scored.
            with contextlib.suppress(LlmFailure):
                results[-1].model_labelled_scores = await Llm(backend.settings).ask(
                    messages, LlmConfig(model=judge), Scores
                )
    return results
