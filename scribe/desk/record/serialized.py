"""A state as JSON, without serializing again what the last moves left alone."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from scribe.game import Event


class Serialized:
    def __init__(self) -> None:
        self._whole: str | None = None
        self._fields: dict[str, str] | None = None
        """Each as `"name":value`. None after a change that may have touched any of them."""
        self._entries: dict[str, dict[str | int, str]] = {}
        """Each as `"key":value`, for the fields that were last changed an entry at a time."""

    def outdate(self, event: Event) -> None:
        if event.alters is None:
            self._whole, self._fields, self._entries = None, None, {}
            return
        only = event.alters_entry()
        for name in event.alters:
            self._whole, self._fields = None, self._fields or {}
            self._fields.pop(name, None)
            if name in only:
                self._entries.setdefault(name, {}).pop(only[name], None)
            else:
                self._entries.pop(name, None)

    def json(self, state: BaseModel) -> str:
        if self._whole is None and self._fields is not None:
            names, fields = type(state).model_fields, self._fields
            for name in names.keys() - fields.keys():
                fields[name] = self._field(state, name)
            self._whole = f"{{{','.join(filter(None, map(fields.get, names)))}}}"
        self._whole = self._whole or state.model_dump_json()
        return self._whole

    def _field(self, state: BaseModel, name: str) -> str:
        if (entries := self._entries.get(name)) is None:
            return state.model_dump_json(include={name})[1:-1]
        field: Mapping[Any, object] = getattr(state, name)
        for key in field.keys() - entries.keys():
            alone = state.model_dump_json(include={name: {key}})
            entries[key] = alone.removeprefix(f'{{"{name}":{{').removesuffix("}}")
        return f'"{name}":{{{",".join(entries[key] for key in field)}}}'
