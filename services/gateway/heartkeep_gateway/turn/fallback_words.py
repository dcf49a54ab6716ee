"""What the gateway says itself, when the responder is down or what it said has turned out untrue."""

from typing import NamedTuple


class Words(NamedTuple):
    hello: str
    listening: str
    forgotten: str
    not_forgotten: str
    not_remembered: str


_WORDS = {
    "en": Words(
        "Hello. Start wherever you like.",
        "I'm having trouble putting a proper reply together just now. Please try me again in a moment.",
        "That's forgotten.",
        "I couldn't reach my memory just now, so I can't promise that it's forgotten. Please ask me again soon.",
        "I couldn't save that just now. Please tell me again in a moment.",
    ),
    "zh": Words(
        "你好。想从哪里说起都可以。",
        "我现在没法好好回复你。请稍后再试一次。",
        "已经忘掉了。",
        "我刚才没能连上记忆，所以不能保证已经忘掉。请稍后再跟我说一次。",
        "我刚才没能保存下来。请稍后再告诉我一次。",
    ),
    "es": Words(
        "Hola. Empieza por donde quieras.",
        "Ahora mismo me cuesta darte una buena respuesta. Vuelve a intentarlo en un momento, por favor.",
        "Ya está olvidado.",
        "No he podido acceder a mi memoria, así que no puedo asegurar que esté olvidado. Pídemelo de nuevo en un rato.",
        "No he podido guardarlo. Dímelo otra vez en un momento, por favor.",
    ),
    "de": Words(
        "Hallo. Fang an, wo du magst.",
        "Ich bekomme gerade keine richtige Antwort zustande. Bitte versuch es gleich noch einmal.",
        "Das ist vergessen.",
        "Mein Gedächtnis war nicht erreichbar, vielleicht ist es also nicht vergessen. Bitte frag bald noch einmal.",
        "Ich konnte das gerade nicht speichern. Bitte sag es mir gleich noch einmal.",
    ),
    "fr": Words(
        "Bonjour. Commence par où tu veux.",
        "J'ai du mal à te répondre correctement pour l'instant. Réessaie dans un moment, s'il te plaît.",
        "C'est oublié.",
        "Je n'ai pas pu accéder à ma mémoire, donc je ne peux pas garantir que c'est oublié. Redemande-le-moi bientôt.",
        "Je n'ai pas pu l'enregistrer. Redis-le-moi dans un moment, s'il te plaît.",
    ),
}


def words_in(language: str) -> Words:
    return _WORDS.get(language, _WORDS["en"])
