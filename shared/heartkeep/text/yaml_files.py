"""Read a YAML file that an operator wrote, without dropping any of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import yaml


class BadYaml(Exception):
    """The message is the cause, after its line where there is one."""


@dataclass(frozen=True)
class YamlFile:
    content: object
    root: yaml.Node

    def line_of(self, place: tuple[int | str, ...]) -> int:
        """The line of a place in `content`, or of the nearest thing that holds it."""
        node = self.root
        line = node.start_mark.line
        for step in place:
            if isinstance(node, yaml.MappingNode):
                if found := [pair for pair in node.value if pair[0].value == step]:
                    key, node = found[-1]
                    line = key.start_mark.line
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
        return int(line) + 1


def read_yaml(content: bytes, *, as_strings: bool = False, allow_copies: bool = True) -> YamlFile:
    """`as_strings` leaves every scalar a string. `allow_copies` lets a key come again with the same value."""
    loader = yaml.BaseLoader if as_strings else yaml.SafeLoader
    try:
        document, root = yaml.load(content, loader), yaml.compose(content, loader)
    except yaml.reader.ReaderError as error:
        cause = "its encoding is not UTF-8, or it holds a control character"
        raise BadYaml(f"{cause} (see position {error.position}); save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " (the file has a no-break space after a colon)" if ":\u00a0".encode() in content else ""
        raise BadYaml(f"line {line}: {error.problem}{hint}") from None
    except Exception as error:  # PyYAML answers a bad tagged value, such as `!!bool x`, with any kind of error.
        raise BadYaml(f"it is not valid YAML ({type(error).__name__})") from None
    if root is None:
        raise BadYaml("line 1: the file is empty")
    for mapping in _mappings(root):
        _refuse_repeats(mapping, allow_copies)
    return YamlFile(document, root)


def _mappings(root: yaml.Node) -> Iterator[yaml.MappingNode]:
    waiting, seen = [root], set()
    while waiting:
        # An alias leads to a node again, and may lead to itself.
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, yaml.MappingNode):
            yield node
            waiting.extend(value for _, value in reversed(node.value))
        elif isinstance(node, yaml.SequenceNode):
            waiting.extend(reversed(node.value))


def _refuse_repeats(mapping: yaml.MappingNode, allow_copies: bool) -> None:
    """PyYAML keeps the last of two equal keys. Case is set aside, since `gb` and `GB` are one country."""
    seen: dict[str, yaml.Node] = {}
    for key, value in mapping.value:
        name = str(key.value).casefold()
        if name in seen and name != "<<" and not (allow_copies and yaml.serialize(seen[name]) == yaml.serialize(value)):
            raise BadYaml(f"line {key.start_mark.line + 1}: {key.value} is given twice")
        seen[name] = value
