import pytest

from heartkeep.contracts.vocabulary import LANGUAGES
from services.perception.training.conversations import read_part, read_people


def people_in(tmp_path, *rows):
    file = tmp_path / "talk.txt"
    file.write_text("\n".join(rows), "utf-8")
    return read_people(file)


def test_every_part_loads_with_all_five_languages_and_its_own_people():
    parts = [read_part(part) for part in ("train", "dev", "test")]
    assert all({person.language for person in part} == set(LANGUAGES) for part in parts)
    train, dev, test = ({tuple(line.text for line in person.messages) for person in part} for part in parts)
    assert not train & dev and not any(len(talk) > 1 for talk in test & (train | dev))


def test_marks_become_spans_of_the_bare_text(tmp_path):
    [person] = people_in(tmp_path, "@ en", "oh [1 person|my {r aunt} sings] ¦ joy/ +1", "who sings ¦ recall:1")
    told, asked = person.messages
    assert (told.text, told.facts[0].start, told.facts[0].end) == ("oh my aunt sings", 3, 16)
    assert (told.marks, told.strength, asked.links) == ([("relation", 6, 10)], 1, (1,))


def test_one_error_names_every_bad_line(tmp_path):
    with pytest.raises(ValueError, match=r"(?s):2: a bracket is left open.*:3: no earlier fact 7.*:4: unknown label"):
        people_in(tmp_path, "@ en", "[1 me|open ¦", "what ¦ recall:7", "hi ¦ cheerful")
