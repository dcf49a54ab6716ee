"""Scripted conversations, really run for a user who is erased afterwards."""

import uuid
from datetime import timedelta
from importlib.resources import files

import yaml

from heartkeep.contracts.api import Demo, DemoTurn, Scenario
from heartkeep.contracts.base import utc_now
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.erasure import erase_user
from heartkeep_gateway.turn.run import take_turn
from heartkeep_gateway.turn.utterance import Utterance

BETWEEN_MESSAGES = timedelta(minutes=2)


async def run_demo(backend: Backend, scenario: Scenario) -> Demo:
    days: list[list[str]] = yaml.safe_load(files(__package__).joinpath("demos.yaml").read_text("utf-8"))[scenario]
    user_id, turns = f"demo-{uuid.uuid4().hex}", []
    first_day = utc_now() - timedelta(days=len(days))
    try:
        for day, messages in enumerate(days):
            for place, message in enumerate(messages):
                at = first_day + timedelta(days=day) + place * BETWEEN_MESSAGES
                turn = await take_turn(backend, Utterance(user_id, message, at, demo=True))
                turns.append(DemoTurn(**dict(turn), message=message, at=at))
    finally:
        await erase_user(backend, user_id, lasting=False)
    return Demo(scenario=scenario, turns=turns)
