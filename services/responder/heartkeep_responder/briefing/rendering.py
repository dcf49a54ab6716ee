"""The briefing's lines and text, within a length."""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from heartkeep.contracts.briefing import Briefing, BriefingLine, BriefingSection, Known, KnownCard
from heartkeep.contracts.cards import Card
from heartkeep_responder.briefing.sections import LATELY, SHARES, by_section, is_wish, may_raise, the_lost
from heartkeep_responder.composer.recollection import is_in_their_words
from heartkeep_responder.phrases.phrasebook import instruction
from heartkeep_responder.phrases.prose import clip, inert, short_date
from heartkeep_responder.policy.policy_file import Policy

LINE_CHARACTERS = 160
SUMMARY_CHARACTERS = 320
MOOD_SHIFT = 0.3


def render(known: Known, policy: Policy, most: int | None = None) -> Briefing:
    """The length is counted in UTF-8 bytes, so that it costs about as many tokens in any script."""
    if not policy.briefing.enabled or not policy.global_safety.max_memories_in_response:
        return Briefing()
    zone, lost = ZoneInfo(known.timezone), the_lost(known)
    today = known.at.astimezone(zone).date()
    sections = by_section(known.cards, policy, today)
    offered: list[tuple[float, str, KnownCard, BriefingLine | None]] = [
        (-1.0 if is_wish(one) else place / SHARES[name], name, one, None)
        for name, cards in sections.items()
        for place, one in enumerate(cards)
    ]
    if mood := _mood(sections[LATELY]):
        offered.append((0.5, LATELY, sections[LATELY][0], mood))
    left = min(policy.briefing.max_characters, policy.briefing.max_characters if most is None else most)
    kept: dict[str, list[tuple[KnownCard, BriefingLine]]] = {name: [] for name in SHARES}
    for _, name, one, made in sorted(offered, key=lambda offer: offer[0]):
        if not made and len(_words(one.card)) > left:
            continue
        line = made or _line(one, zone, today, may_raise(one, lost))
        size = len(f"\n- {line.text}".encode()) + (0 if kept[name] else len(name) + 2)
        if size <= left:
            left -= size
            kept[name].append((one, line))
    shown = [
        BriefingSection(name=name, lines=[line for _, line in sorted(lines, key=lambda pair: pair[0].card.said_at)])
        for name, lines in kept.items()
        if lines
    ]
    text = "\n".join(f"{section.name}:" + "".join(f"\n- {line.text}" for line in section.lines) for section in shown)
    return Briefing(text=text, sections=shown)


def _words(card: Card) -> str:
    return clip(inert(card.text), SUMMARY_CHARACTERS if card.kind == "session_summary" else LINE_CHARACTERS)


def _line(known: KnownCard, zone: ZoneInfo, today: date, raises: bool) -> BriefingLine:
    card, words = known.card, _words(known.card)
    form = "wish" if is_wish(known) else "quote" if is_in_their_words(card) else "note"
    parts = [instruction(f"briefing.{form}", when=short_date(card.said_at.astimezone(zone).date(), today), words=words)]
    if card.event_date and card.kind == "follow_up":
        parts.append(instruction("briefing.event", day=short_date(card.event_date, today, weekday=True)))
    if known.has_helped:
        parts.append(instruction("briefing.has_helped"))
    if not raises and not is_wish(known):
        parts.append(instruction("briefing.not_to_raise"))
    return BriefingLine(text=" ".join(parts), memory_ids=[card.id], words=card.text, may_raise=raises)


def _mood(summaries: Sequence[KnownCard]) -> BriefingLine | None:
    """From how their last few sessions ended, so that it holds still during this one."""
    if len(summaries) < 2:
        return None
    *earlier, last = sorted((known.card for known in summaries), key=lambda card: card.said_at)
    shift = last.emotion.valence - sum(card.emotion.valence for card in earlier) / len(earlier)
    direction = "lifting" if shift >= MOOD_SHIFT else "sinking" if shift <= -MOOD_SHIFT else "steady"
    return BriefingLine(text=instruction(f"briefing.mood.{direction}"), memory_ids=[one.id for one in (*earlier, last)])
