"""Someone whose message gets no reply still gets the crisis lines."""

from starlette.types import Scope

from heartkeep.problems import Problem
from heartkeep_gateway.access.request_checks import CHAT_PATHS, oversized
from heartkeep_gateway.backend import Backend


def with_help(backend: Backend, problem: Problem) -> Problem:
    resources = backend.lines.resources(backend.settings.country)
    problem.extra.setdefault("help", [resource.model_dump() for resource in resources])
    return problem


def explain(backend: Backend, scope: Scope, problem: Problem) -> Problem:
    if problem.status == 422:
        problem = oversized(scope) or problem
    if scope["path"] in CHAT_PATHS and (problem.status in (413, 429) or problem.status >= 500):
        with_help(backend, problem)
    if scope["path"].startswith("/v1/"):
        # Where OpenAI's clients look for the cause, and all that they show.
        lines = "; ".join(f"{line['name']}: {line['contact']}" for line in problem.extra.get("help", []))
        message = f"{problem.detail}. If you need help now: {lines}" if lines else problem.detail
        problem.extra["error"] = {"message": message, "type": type(problem).__name__.lower(), "code": None}
    return problem
