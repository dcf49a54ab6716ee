"""What a turn, and the state that it left, look like once words or cards have gone from them."""

from collections.abc import Collection

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import State
from heartkeep.text.words import fold
from heartkeep_memory.storage.records import StoredTurn, TurnDetails, User

NO_READING = {"emotion": Emotion.unknown(), "topic": "everyday"}
EMPTY_TURN = NO_READING | {
    "message": "",
    "response": "",
    "used_ids": [],
    "saved_ids": [],
    "level": "none",
    "sensitivity": 0.0,
    "shapes_affect": False,
}
EMPTY_DETAILS = TurnDetails(
    degraded=[], notice=None, safety=Safety(), memories_forgotten=0, timings_ms={}, state=State()
)


def blanked(turn: StoredTurn) -> StoredTurn:
    """A forgotten turn keeps its place, its `request_id` and how its strategy fared."""
    details = turn.details.model_copy(update={"state": unread(turn.details.state), "safety": Safety(), "terms": None})
    return turn.model_copy(update=EMPTY_TURN | {"details": details})


def shortened(turn: StoredTurn, message: str, keeps_reading: bool) -> StoredTurn:
    state = with_words_of(turn.details.state, message) if keeps_reading else unread(turn.details.state)
    change = {"message": message, "details": turn.details.model_copy(update={"state": state})}
    return turn.model_copy(update=change if keeps_reading else change | NO_READING | {"shapes_affect": False})


def unread(state: State) -> State:
    """The state without what was read from its message."""
    blank = State()
    kept = {"emotion": Emotion.unknown(), "intent": blank.intent, "topic": blank.topic, "urgency": 0.0, "shadow": None}
    return state.model_copy(update=kept | {"strategy_reason": ""})


def with_words_of(state: State, message: str) -> State:
    keywords = [word for word in state.topic.keywords if word in fold(message)]
    return state.model_copy(update={"topic": state.topic.model_copy(update={"keywords": keywords})})


def without_cards(state: JsonObject, card_ids: Collection[str]) -> JsonObject:
    """The planner's state or presence, with null in place of a card's id and of a thought that carries one."""

    def cleared(value: object) -> object:
        named = value.get("memory_id") if isinstance(value, dict) else value
        if isinstance(named, str) and named in card_ids:
            return None
        return without_cards(value, card_ids) if isinstance(value, dict) else value

    return {key: cleared(value) for key, value in state.items()} if card_ids else state


def drop_cards(user: User, card_ids: Collection[str]) -> None:
    """Wherever the user's row names them."""
    user.planner_state = without_cards(user.planner_state, card_ids)
    if user.state:
        user.state = user.state.model_copy(update={"presence": without_cards(user.state.presence, card_ids)})
    if user.last_turn and user.last_turn.memory_id in card_ids:
        user.last_turn = user.last_turn.model_copy(update={"memory_id": None})
    user.affective = tier = user.affective.model_copy(deep=True)
    curve = tier.known.recovery_curve
    curve.helped_card_ids = [card_id for card_id in curve.helped_card_ids if card_id not in card_ids]
    if tier.low:
        tier.low.card_ids = [card_id for card_id in tier.low.card_ids if card_id not in card_ids]


def shorten_last_turn(user: User, message: str, keeps_reading: bool) -> None:
    if user.state:
        user.state = with_words_of(user.state, message) if keeps_reading else unread(user.state)
    if user.last_turn:
        unfelt = {} if keeps_reading else {"confidence": 0.0, "valence": 0.0}
        user.last_turn = user.last_turn.model_copy(update=unfelt | {"thread_key": None, "parent_key": None})
