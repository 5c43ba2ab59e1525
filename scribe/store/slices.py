"""Cutting a long write into transactions so short that no other game minds waiting for one."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from scribe.store.database import Store

SLICE_BYTES = 4_000_000
ROW_BYTES = 8000
"""A row and its indexes take about as long to write as so many bytes of mail."""

Item = TypeVar("Item")


class Sized(NamedTuple):
    id: int
    size: int


def sliced(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """An item that is larger than a slice has one to itself."""
    taken: list[Item] = []
    room = SLICE_BYTES
    for item in items:
        needed = size(item) + ROW_BYTES
        if taken and needed > room:
            yield taken
            taken, room = [], SLICE_BYTES
        taken.append(item)
        room -= needed
    if taken:
        yield taken


def change(
    store: Store,
    find: Callable[[Connection], Iterable[Sized]],
    write: Callable[[Connection, Sequence[int]], object],
) -> None:
    """The rows are found with no lock held, so `write` must check that they still want it."""
    with store.read() as db:
        found = list(find(db))
    took = 0.0
    for rows in sliced(found, lambda row: row.size):
        # Others get half the time, since neither our lock nor SQLite's goes to who waited longest.
        time.sleep(took)
        with store.write(durable=False) as db:
            began = time.monotonic()
            write(db, [row.id for row in rows])
        took = time.monotonic() - began
