"""A plain-text part as the lines its sender typed."""

from collections.abc import Mapping

from scribe.mail.charsets import clean
from scribe.mail.letter import Kind, Line
from scribe.mail.limits import Limits, too_long

_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_SIGNATURE_END = "-----END PGP SIGNATURE-----"


def lines_of(text: str, parameters: Mapping[str, str], limits: Limits) -> list[Line]:
    if parameters.get("format", "").lower() == "flowed":
        # Before cleaning, since a no-break space at the end of a line is no soft break.
        text = _unflowed(text, parameters.get("delsp", "").lower() == "yes")
    rows = clean(text).split("\n")
    if len(rows) > limits.lines:
        raise too_long(limits.lines, "lines")
    if _SIGNED in rows:
        return _without_armour(rows)
    return [Line(row, Kind.OWN) for row in rows]


def _unflowed(text: str, delete_space: bool) -> str:
    """Rejoin the soft breaks of RFC 3676. A change in the depth of quoting always ends a line."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for row in text.replace("\r\n", "\n").split("\n"):
        content = row.lstrip(">")
        depth = len(row) - len(content)
        content = content.removeprefix(" ")
        is_delimiter = content == "-- "
        if depth != open_depth or is_delimiter or not content:
            paragraphs.append([">" * depth + " "] if depth else [])
        soft = content.endswith(" ") and not is_delimiter and not content.isspace()
        paragraphs[-1].append(content[:-1] if soft and delete_space else content)
        open_depth = depth if soft else None
    return "\n".join(map("".join, paragraphs))


def _without_armour(rows: list[str]) -> list[Line]:
    lines = []
    place = "outside"
    for row in rows:
        if row == _SIGNED:
            place = "heading"
        elif row == _SIGNATURE:
            place = "signature"
        elif place == "heading" and not row.startswith(("Hash:", "Charset:")):
            place = "signed"
        if place in ("heading", "signature"):
            lines.append(Line(row, Kind.FOOTER))
        else:
            lines.append(Line(row.removeprefix("- ") if place == "signed" else row, Kind.OWN))
        if row == _SIGNATURE_END:
            place = "outside"
    return lines
