"""The date words of Chinese, Spanish, German and French, put into English."""

import re

from heartkeep.text.words import MONTHS, NUMBERS, WEEKDAYS, any_of, in_order, listed, unaccented

_IN_TURN = {
    WEEKDAYS: (
        "lunes martes miercoles jueves viernes sabado domingo",
        "montag dienstag mittwoch donnerstag freitag samstag sonntag",
        "lundi mardi mercredi jeudi vendredi samedi dimanche",
    ),
    MONTHS: (
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "januar februar marz april mai juni juli august september oktober november dezember",
        "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    ),
    NUMBERS[:6]: ("un dos tres cuatro cinco seis", "einer zwei drei vier funf sechs", "une deux trois quatre cinq six"),
}
_WORDS = {
    "today": "hoy esta_manana esta_tarde esta_noche heute heute_morgen aujourd'hui aujourdhui ce_soir ce_matin",
    "tomorrow": "manana morgen demain",
    "day after tomorrow": "pasado_manana ubermorgen uebermorgen apres-demain apres_demain",
    "yesterday": "ayer anoche gestern gestern_morgen hier",
    "day before yesterday": "anteayer antier vorgestern avant-hier avant_hier",
    "morning": "la_manana am_morgen",
    "this": "este esta diese diesen dieses dieser ce cette",
    "next": "proximo proxima que_viene nachste nachsten nachstes nachster naechste naechsten kommende kommenden"
    " prochain prochaine",
    "last": "pasado pasada letzte letzten letztes letzter vergangene vergangenen dernier derniere",
    "ago": "hace vor il_y_a",
    "at": "a_las a_la um",
    "one": "una einem",
    "one year": "un_an",
    "two week": "quinze_jours quince_dias",
    "day": "dia dias tag tage tagen jour jours",
    "week": "semana semanas woche wochen semaine semaines",
    "weekend": "fin_de_semana finde wochenende week-end",
    "month": "mes meses monat monate monaten mois",
    "year": "ano anos jahr jahre jahren ans annee",
    "saturday": "sonnabend",
    "1st": "1er primero",
}
_ENGLISH = {word: english for english, theirs in _WORDS.items() for word in listed(theirs)} | {
    word: english
    for names, languages in _IN_TURN.items()
    for theirs in languages
    for word, english in zip(in_order(theirs), names, strict=True)
}
_WORD = re.compile(rf"\b{any_of(frozenset(_ENGLISH))}\b")
_DAY_OF_THE_MONTH = re.compile(r"\b(?:el|le|am|den|zum)(?: day)? ([0-9]{1,2})\b(?![./:-][0-9])\.?|([0-9]{1,2}) ?[号日]")

_FIGURES = dict(zip("一二三四五六七八九两", "1234567892", strict=True))
_CHINESE_NUMBER = re.compile("[二三]?十[一二三四五六七八九]?|[一二三四五六七八九两]")
_CHINESE_WEEKDAYS = zip("一二三四五六日天", (*WEEKDAYS, "sunday"), strict=True)
# Replaced in this order. A weekday leaves its 周 behind, for "next" and "last" to join.
_CHINESE = {
    **{"个": "", "星期": "周", "礼拜": "周", "周末": "周 weekend "},
    **{f"周{day}": f"周 {name} " for day, name in _CHINESE_WEEKDAYS},
    **{"大后天": " 3 day ", "明早": "明天", "明晚": "明天", "今早": "今天", "下下周": " 2 week this week "},
    **{"下周": " next week ", "上周": " last week ", "这周": " this week ", "本周": " this week "},
    **{"下月": " next month ", "上月": " last month ", "月底": " month ", "周 ": " "},
}
_CHINESE_COUNT = re.compile("([0-9]{1,3}) ?(?:([天周月年])[以之]?([前后])|月)")
_CHINESE_UNITS = {"天": "day", "周": "week", "月": "month", "年": "year"}


def in_english(when: str) -> str:
    """Of date words in lower case. English ones stay as they are."""
    when = unaccented(when)
    if not when.isascii():
        for theirs, english in _CHINESE.items():
            when = when.replace(theirs, english)
        when = _CHINESE_COUNT.sub(_count, _CHINESE_NUMBER.sub(_figures, when))
    when = _WORD.sub(lambda found: _ENGLISH[found[0]], when)
    return _DAY_OF_THE_MONTH.sub(lambda found: f" {found[1] or found[2]}th ", when)


def _figures(found: re.Match[str]) -> str:
    tens, has_ten, units = found[0].rpartition("十")
    return (_FIGURES.get(tens, "1") if has_ten else "") + _FIGURES.get(units, "0")


def _count(found: re.Match[str]) -> str:
    """So many days or weeks away, or else a month by its number."""
    if found[2]:
        return f" {found[1]} {_CHINESE_UNITS[found[2]]} {'ago' if found[3] == '前' else ''} "
    return f" {MONTHS[int(found[1]) - 1]} " if 1 <= int(found[1]) <= len(MONTHS) else found[0]
