"""Someone whose message gets no reply still gets the crisis lines."""

from starlette.types import Scope

from heartkeep.problems import Problem
from heartkeep_gateway.backend import Backend

CHAT_PATHS = ("/api/chat", "/v1/chat/completions")


def with_help(backend: Backend, problem: Problem) -> Problem:
    resources = backend.lines.resources(backend.settings.country)
    problem.extra.setdefault("help", [resource.model_dump() for resource in resources])
    return problem


def explain(backend: Backend, scope: Scope, problem: Problem) -> Problem:
    if scope["path"] in CHAT_PATHS and (problem.status in (413, 429) or problem.status >= 500):
        with_help(backend, problem)
    if scope["path"].startswith("/v1/"):
        # Where OpenAI's clients look for the cause.
        problem.extra["error"] = {"message": problem.detail, "type": type(problem).__name__.lower(), "code": None}
    return problem
