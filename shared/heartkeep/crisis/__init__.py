"""The crisis protocol. It needs no model and no other service, so the gateway can answer a crisis alone."""

from heartkeep.crisis.lines import Lines, load_lines
from heartkeep.crisis.notices import notice
from heartkeep.crisis.protocol import after_silence, step
from heartkeep.crisis.replies import after_listening, reply
from heartkeep.crisis.screening import screen

__all__ = ["Lines", "after_listening", "after_silence", "load_lines", "notice", "reply", "screen", "step"]
