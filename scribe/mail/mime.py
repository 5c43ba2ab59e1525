"""A message's parts. `email` splits them, and is stopped here at our limits."""

import re
from collections.abc import Iterator, Mapping
from email.message import Message
from email.parser import BytesParser
from email.utils import collapse_rfc2231_value
from functools import cached_property, lru_cache
from itertools import count

from scribe.mail.charsets import decode
from scribe.mail.headers import Headers, decode_words
from scribe.mail.limits import Limits, Unreadable, too_long

_LONGEST_FIELD = 1500  # `email` takes quadratic time over a field's parameters.
_BLANK_LINE = re.compile(rb"\n\r?\n|\r\r")


class Entity:
    """A message, or one of its parts."""

    def __init__(self, part: Message) -> None:
        self._part = part
        self.children = [Entity(each) for each in _inside(part)]
        self.media_type = Message.get_content_type(part).split()[0]
        if self.media_type.startswith("multipart/") and not self.children:
            self.media_type = "text/plain"

    @cached_property
    def headers(self) -> Headers:
        return Headers(self._part)

    @cached_property
    def parameters(self) -> Mapping[str, str]:
        return _parameters(self._part["content-type"])

    @cached_property
    def filename(self) -> str:
        if "content-disposition" not in self._part and "name" not in self.parameters:
            return ""
        return decode_words(self._part.get_filename("")).replace("\\", "/").rpartition("/")[2]

    @property
    def is_prose(self) -> bool:
        """Whether a client shows this as the message's text, and not as a file."""
        attached = self._part.get_content_disposition() == "attachment" or self.filename
        return self.media_type in ("text/plain", "text/html") and not attached

    def walk(self) -> Iterator["Entity"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def content(self) -> bytes:
        data = self._part.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""

    def text(self) -> str:
        return decode(self.content(), self.parameters.get("charset", ""))


@lru_cache(maxsize=32)
def _parameters(content_type: str | None) -> Mapping[str, str]:
    """Most parts have one of a few types."""
    part = Message()
    part["content-type"] = content_type or ""
    pairs = part.get_params() or []
    return {name.lower(): collapse_rfc2231_value(value) for name, value in pairs if name}


def _inside(part: Message) -> list[Message]:
    return part.get_payload() if part.is_multipart() else []  # type: ignore[return-value]


def header_of(raw: bytes, limits: Limits) -> Entity:
    """The message without its body, at a cost that no size of message can raise."""
    return Entity(BytesParser(_Part).parsebytes(header_bytes(raw, limits), headersonly=True))


def header_bytes(raw: bytes, limits: Limits) -> bytes:
    """As much of the header as is within the limit."""
    blank = _BLANK_LINE.search(raw, 0, limits.header_bytes)
    return raw[: blank.end() if blank else limits.header_bytes]


def has_whole_header(raw: bytes, limits: Limits) -> bool:
    return len(header_bytes(raw, limits)) < limits.header_bytes


def parse(raw: bytes, limits: Limits) -> Entity:
    """Raises Unreadable past a limit. An enclosed message stays closed."""
    if max(raw.count(b"\n"), raw.count(b"\r")) > limits.raw_lines:
        raise too_long(limits.raw_lines, "lines")
    made = count()

    def new_part(policy: object = None) -> _Part:
        # The parser makes one to try us out, and one for the message itself.
        if next(made) > limits.mime_parts + 1:
            raise _too_intricate(f"more than {limits.mime_parts:,} parts")
        return _Part(limits=limits)

    return Entity(BytesParser(new_part).parsebytes(raw))


class _Part(Message):
    def __init__(self, policy: object = None, limits: Limits = Limits()) -> None:  # noqa: B008
        super().__init__()
        self.limits, self.depth = limits, 0

    def set_raw(self, name: str, value: str) -> None:
        if not value.isascii():  # Clients put raw bytes in headers, though they should not.
            value = decode(value.encode("ascii", "surrogateescape"))
        is_parsed = name.lower().startswith("content-")
        super().set_raw(name, value[:_LONGEST_FIELD].strip() if is_parsed else value)

    def attach(self, payload: "_Part") -> None:  # type: ignore[override]
        payload.depth = self.depth + 1
        if payload.depth > self.limits.mime_depth:
            raise _too_intricate(f"parts nested more than {self.limits.mime_depth} deep")
        super().attach(payload)

    def get_content_type(self) -> str:
        """The parser opens whatever this calls a message."""
        media_type = super().get_content_type()
        return "application/octet-stream" if media_type.startswith("message/") else media_type


def _too_intricate(fault: str) -> Unreadable:
    return Unreadable(
        f"Your message has {fault}, which is more than I read. "
        "Please send your words again in a new message, without attachments."
    )
