"""What goes is worked out beside other users' turns, and only then removed in one short transaction."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Card, CardEdit, Forgetting
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import ForgetRequest
from heartkeep.contracts.users import Receipt
from heartkeep.problems import NotFound, Unavailable
from heartkeep.text.words import fold, words
from heartkeep_memory.cards import edits
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparer
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.forgetting import removal_writer, repository
from heartkeep_memory.forgetting.cutting import occurrences
from heartkeep_memory.forgetting.echoes import silence_echoes
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.matter import LOOKED_BACK, Matter, last_said
from heartkeep_memory.forgetting.naming import Naming, naming
from heartkeep_memory.forgetting.paraphrases import drop_paraphrases
from heartkeep_memory.forgetting.reading import Reader
from heartkeep_memory.forgetting.removal_plan import Removal, cut_leads, follow_links, taken_back
from heartkeep_memory.forgetting.subject import Subject
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.retrieval import RetrievalService
from heartkeep_memory.storage.records import LastForgetting, StoredCard, User, is_message
from heartkeep_memory.storage.transaction import Store, Transaction

CONFIRM_WITHIN = timedelta(minutes=30)
TRIES = 8
PASSES = 150
"""Far more than for a question: a request to forget is rare, and a miss breaks a promise."""


class ForgettingService:
    def __init__(self, store: Store, retrieval: RetrievalService, meanings: Meanings, comparer: Comparer) -> None:
        self._store = store
        self._retrieval = retrieval
        self._is_ordinary = retrieval.is_ordinary
        self._meanings = meanings
        self._comparer = comparer

    async def forget(self, request: ForgetRequest) -> Forgetting | None:
        user = await self._store.user(request.user_id) or User(id=request.user_id)
        if user.last_forgetting and user.last_forgetting.key == request.key:
            return user.last_forgetting.outcome
        cues, last = request.cues, user.last_turn
        action = cues.request.action if cues.request else ""
        just_now = last and last.session_id == request.session_id and request.at - last.at < CONFIRM_WITHIN
        asked = bool(last and just_now and last.asked_to_forget_everything)
        if asked and cues.answer == "no" and action not in ("forget_subject", "forget_last"):
            return Forgetting(outcome="cancelled", everything=True)
        confirmed = asked and (action == "forget_everything" or (cues.answer == "yes" and not cues.asks_to_forget))
        if confirmed or action == "forget_everything":
            return await self._forget_everything(request, confirmed)
        insists = bool(last and just_now and last.asked_which_to_forget)
        if cues.request and action == "forget_subject" and cues.request.about:
            return await self._forget_subject(request, cues.request.about, insists)
        return await self._forget_matter(request, insists) if cues.asks_to_forget else None

    async def take_back(self, user_id: str, turn_id: str) -> None:
        def plan(held: Holdings) -> Removal:
            removal = taken_back(held, turn_id)
            drop_paraphrases(removal, Matter())
            return removal_writer.look_ahead(removal)

        async with self._carrying_out(user_id, lambda reader: reader.work_out(plan)) as (transaction, removal):
            user = transaction.user
            # Both come from before the message, and so cannot hold its words.
            opener, forgot_after_turn = user.opener, user.forgot_after_turn
            await removal_writer.remove(transaction, removal)
            user.opener, user.forgot_after_turn = opener, forgot_after_turn
            transaction.announce("memory.forgotten", utc_now(), turn_id=turn_id, count=removal.count)

    async def last_forgot_at(self, user_id: str) -> datetime | None:
        users = [await self._store.user(space) for space in await self._store.spaces(user_id)]
        return max((user.last_forgetting.at for user in users if user and user.last_forgetting), default=None)

    async def forget_card(self, user_id: str, card_id: str) -> int:
        async def matter(reader: Reader) -> Matter:
            if not await reader.work_out(lambda held: card_id in held.cards):
                raise NotFound("this user has no such memory")
            return Matter(frozenset([card_id]))

        async with self._removing(await self._store.space_of_card(user_id, card_id), matter) as (transaction, removal):
            await removal_writer.remove(transaction, removal)
            transaction.announce("memory.forgotten", utc_now(), memory_id=card_id, count=removal.count)
        return removal.count

    async def correct_card(self, user_id: str, card_id: str, edit: CardEdit, perceived: Perceived) -> Card:
        """The old wording is forgotten, and the card is written anew under its id."""
        user_id = await self._store.space_of_card(user_id, card_id)
        async with self._store.read(user_id) as scope:
            old = _the_one(await cards.by_ids(scope, [card_id]))
        if edit.exact_value is None and old.exact_value and _holds(edit.text, old.exact_value):
            edit = CardEdit(text=edit.text, exact_value=old.exact_value)
        if (edit.text, edit.exact_value) == (old.text, old.exact_value):
            return to_card(old)

        kept = f"{edit.text}\n{edit.exact_value or ''}"
        wording = old.text if old.consolidated else old.quote or old.text
        said = set(words(fold(f"{wording} {old.exact_value or ''}")))
        only_adds = (
            not is_message(old) and said <= set(words(fold(kept))) and old.exact_value in (None, edit.exact_value)
        )

        async def matter(_: Reader) -> Matter:
            return Matter() if only_adds else Matter(rewording=(card_id, edit.text), kept=kept)

        comparison = await self._comparer.compare(user_id, [edits.told(edit, perceived, old.said_at)])
        async with self._removing(user_id, matter) as (transaction, removal):
            await removal_writer.remove(transaction, removal)
            card = await edits.reword(
                transaction,
                _the_one(await cards.by_ids(transaction, [card_id])),
                edit,
                perceived,
                comparison,
                keeps_links=only_adds,
            )
            await removal_writer.summarise_again(transaction, removal)
            transaction.announce("memory.saved", utc_now(), memory_id=card_id)
        return to_card(card)

    async def erase(self, user_id: str, at: datetime, lasting: bool = True) -> Receipt:
        """The shared space goes last, so that an erasure that is cut short can be seen and repeated."""
        counts = Counter[str]()
        for space in reversed(await self._store.spaces(user_id)):
            async with self._store.transaction(space) as transaction:
                receipt = await removal_writer.erase(transaction, at, lasting)
            counts.update(receipt.model_dump(exclude={"user_id"}) | {"events": transaction.erased_events})
        return Receipt(user_id=user_id, **counts)

    async def _everywhere(self, request: ForgetRequest) -> list[ForgetRequest]:
        """The request in each of the user's spaces. Its own comes last, since a retry stops at the note there."""
        others = [space for space in await self._store.spaces(request.user_id) if space != request.user_id]
        return [*(request.model_copy(update={"user_id": space}) for space in others), request]

    async def _forget_everything(self, request: ForgetRequest, confirmed: bool) -> Forgetting:
        held = []
        for there in await self._everywhere(request):
            async with self._store.read(there.user_id) as scope:
                held.append((there, await repository.amount_held(scope)))
        count = sum(amount for _, amount in held)
        if not (count and confirmed):
            return Forgetting(outcome="needs_confirmation" if count else "nothing_found", everything=True, count=count)
        outcome, purged = Forgetting(outcome="forgotten", everything=True, count=count), []
        for there in (there for there, amount in held if amount):
            async with self._store.transaction(there.user_id) as transaction:
                await removal_writer.remove_everything(transaction)
                _note(transaction, there, outcome)
            purged.append(transaction.purged)
        return outcome.model_copy(update={"for_good": all(purged)})

    async def _forget_subject(self, request: ForgetRequest, about: str, insists: bool) -> Forgetting:
        """Whichever character was told. If it could mean two things to any of them, nothing goes."""
        everywhere = await self._everywhere(request)
        names: list[str] = []
        for there in everywhere if len(everywhere) > 1 else ():
            named = await self._naming(await Reader.open(self._store, there.user_id), about, request.language)
            if named.is_ambiguous and not insists:
                return Forgetting(outcome="ambiguous")
            names += named.literal
        outcomes = [await self._done(there) or await self._forget_matter(there, insists, names) for there in everywhere]
        if not (removed := [one for one in outcomes if one.outcome == "forgotten"]):
            return outcomes[-1]
        return Forgetting(
            outcome="forgotten",
            count=sum(one.count for one in removed),
            card_ids=[card_id for one in removed for card_id in one.card_ids],
            for_good=all(one.for_good for one in removed),
        )

    async def _done(self, request: ForgetRequest) -> Forgetting | None:
        user = await self._store.user(request.user_id)
        last = user.last_forgetting if user else None
        return last.outcome if last and last.key == request.key else None

    async def _forget_matter(self, request: ForgetRequest, insists: bool, names: Sequence[str] = ()) -> Forgetting:
        """Someone who was just asked which they meant, and `insists` on words that fit both, means both."""
        asked, is_ambiguous = request.cues.request, False

        async def matter(reader: Reader) -> Matter:
            nonlocal is_ambiguous
            if asked and asked.action == "forget_subject":
                if not asked.about:
                    is_ambiguous = True
                    return Matter()
                named = await self._naming(reader, asked.about, request.language, names)
                is_ambiguous = named.is_ambiguous and not insists
                return Matter() if is_ambiguous else await self._covered(reader, request, asked.about, named)
            return await self._last_said(reader, request)

        async with self._removing(request.user_id, matter) as (transaction, removal):
            if not removal.count:
                return Forgetting(outcome="ambiguous" if is_ambiguous else "nothing_found")
            outcome = Forgetting(outcome="forgotten", count=removal.count, card_ids=sorted(removal.deleted_cards))
            await removal_writer.remove(transaction, removal)
            _note(transaction, request, outcome)
        return outcome.model_copy(update={"for_good": transaction.purged})

    async def _last_said(self, reader: Reader, request: ForgetRequest) -> Matter:
        """What an opener has just raised, or else the latest message that said anything."""
        async with self._store.read(request.user_id) as scope:
            latest = await repository.latest_turns(scope, LOOKED_BACK)
            opens = not latest or latest[0].session_id != request.session_id
            raised = await cards.last_used(scope, latest[0].at if latest else None) if opens else []
        return Matter(frozenset(raised)) if raised else await reader.work_out(lambda held: last_said(held, latest))

    async def _naming(self, reader: Reader, about: str, language: str, names: Sequence[str] = ()) -> Naming:
        """`names` are those that the subject has in the user's other spaces."""
        named = await reader.work_out(lambda held: naming(about, held, self._is_ordinary, language))
        return replace(named, literal=tuple(dict.fromkeys([*named.literal, *(() if named.namesakes else names)])))

    async def _covered(self, reader: Reader, request: ForgetRequest, about: str, named: Naming) -> Matter:
        covers: dict[str, float] = {}
        if not named.is_a_name:
            nearest = await self._retrieval.nearest(request.user_id, about, request.at)
            texts = await reader.work_out(lambda held: Subject(about, named, held).shortlist(nearest))
            covers = await self._meanings.score(request.user_id, "covers", about, texts, PASSES)
        return await reader.work_out(lambda held: Subject(about, named, held).matter(covers))

    def _removing(
        self, user_id: str, find: Callable[[Reader], Awaitable[Matter]]
    ) -> AbstractAsyncContextManager[tuple[Transaction, Removal]]:
        async def plan(reader: Reader) -> Removal:
            matter = await find(reader)
            return await reader.work_out(lambda held: self._plan(held, matter))

        return self._carrying_out(user_id, plan)

    @asynccontextmanager
    async def _carrying_out(
        self, user_id: str, plan: Callable[[Reader], Awaitable[Removal]]
    ) -> AsyncIterator[tuple[Transaction, Removal]]:
        """Worked out again if consolidation has added a card meanwhile."""
        for _ in range(TRIES):
            before = await self._store.user(user_id) or User(id=user_id)
            removal = await plan(await Reader.open(self._store, user_id))
            async with self._store.transaction(user_id) as transaction:
                if (transaction.user.revision, transaction.user.turns) == (before.revision, before.turns):
                    yield transaction, removal
                    if removal.held.is_lacking:
                        raise RuntimeError("A removal was carried out with rows that had not been read")
                    return
        raise Unavailable("this user's memories kept changing, so nothing was removed; try again")

    def _plan(self, held: Holdings, matter: Matter) -> Removal:
        removal = follow_links(held, matter, self._is_ordinary)
        drop_paraphrases(removal, matter)  # Or else they would vouch for the echoes.
        silence_echoes(removal, matter, self._is_ordinary)
        cut_leads(removal)
        drop_paraphrases(removal, matter)
        return removal_writer.look_ahead(removal)


def _note(transaction: Transaction, request: ForgetRequest, outcome: Forgetting) -> None:
    """A retry must get the same answer, and not go on to forget the message before."""
    transaction.user.last_forgetting = LastForgetting(key=request.key, at=utc_now(), outcome=outcome)
    place = {"turn_id": request.turn_id, "session_id": request.session_id}
    transaction.announce("memory.forgotten", request.at, count=outcome.count, **place)


def _holds(text: str, exact_value: str) -> bool:
    return any(text[start:end] == exact_value for start, end in occurrences(exact_value, text))


def _the_one(found: list[StoredCard]) -> StoredCard:
    if not found:
        raise NotFound("this user has no such memory")
    return found[0]
