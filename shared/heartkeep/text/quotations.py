"""Where a text quotes something."""

import re

_QUOTATION = re.compile(
    r'"[^"]{1,600}"|[“„][^“”„]{1,600}[”“"]|«[^«»]{1,600}»|「[^「」]{1,600}」'
    r"|(?<![\w'’])['‘](?=\w)(?!(?:em|til|cause|\d\ds)\b)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}(?<! )['’](?!\w)"
)


def quotations(text: str) -> list[tuple[int, int]]:
    """Each quotation, with its marks. An apostrophe neither opens nor closes one."""
    return [found.span() for found in _QUOTATION.finditer(text)]
