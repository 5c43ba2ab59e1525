"""A quick way to run the statements that every message needs.

On SQLite, SQLAlchemy's work around a small statement takes ten times as long as the statement.
So each is compiled once and then run on the driver's own cursor. On PostgreSQL the round trip
costs more than that work, and the statement runs in the usual way.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.types import TypeEngine
from sqlmodel import SQLModel
from sqlmodel.sql.sqltypes import UTCDateTime

Row = TypeVar("Row", bound=SQLModel)
Query = Select[*tuple[Any, ...]]
Statement = Query | Insert | Update | Delete
Values = Mapping[str, Any]
Converter = Callable[[Any], Any] | None

_DIALECT = sqlite.dialect()


def rows(db: Connection, statement: Query, **values: Any) -> Sequence[Any]:
    """The statement must be a constant, since it is remembered for good."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values).all()
    return _prepare(statement, ()).read(db, values)


def models(db: Connection, kind: type[Row], statement: Query, **values: Any) -> list[Row]:
    """For a statement that selects whole rows of one table."""
    return [made(kind, row._asdict()) for row in rows(db, statement, **values)]


def model(db: Connection, kind: type[Row], statement: Query, **values: Any) -> Row | None:
    found = rows(db, statement, **values)
    return made(kind, found[0]._asdict()) if found else None


def made(kind: type[Row], columns: Values) -> Row:
    """A row, unchecked. Filling in a blank one costs a quarter as much as constructing it."""
    return cast(Row, _blank(kind)).model_copy(update=columns)


def first(db: Connection, statement: Query, **values: Any) -> Any:
    found = rows(db, statement, **values)
    return found[0] if found else None


def scalar(db: Connection, statement: Query, **values: Any) -> Any:
    row = first(db, statement, **values)
    return None if row is None else row[0]


def change(db: Connection, statement: Insert | Update | Delete, *each: Values) -> int:
    """Runs it once for each set of values, and returns how many rows that changed."""
    if not each:
        return 0
    if db.dialect.name != "sqlite":
        return db.execute(statement, each).rowcount
    return sum(_prepare(statement, tuple(values)).run(db, values)[1] for values in each)


def on_driver(db: Connection, sql: str, bound: Sequence[object] = ()) -> tuple[list[Any], int]:
    """The rows found and the number changed. An error is raised as SQLAlchemy would raise it."""
    try:
        driver: Any = db.connection.dbapi_connection
        cursor = driver.execute(sql, bound)
        return cursor.fetchall(), cursor.rowcount
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error


class _Prepared:
    def __init__(self, statement: Statement, columns: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=_DIALECT, column_keys=list(columns))
        self.sql = compiled.string
        self.constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }
        self.inputs: list[tuple[str, Converter]] = [
            (name, _to_database(compiled.binds[name].type)) for name in compiled.positiontup or ()
        ]
        selected = statement.selected_columns.items() if isinstance(statement, Select) else []
        self.row_type: Any = cast(Any, namedtuple)("Row", [n for n, _ in selected], rename=True)
        self.outputs = [
            (place, convert)
            for place, (_, column) in enumerate(selected)
            if (convert := _from_database(column.type))
        ]

    def run(self, db: Connection, values: Values) -> tuple[list[Any], int]:
        known = {**self.constants, **values}
        bound = [convert(known[name]) if convert else known[name] for name, convert in self.inputs]
        return on_driver(db, self.sql, bound)

    def read(self, db: Connection, values: Values) -> list[Any]:
        found = []
        for row in map(list, self.run(db, values)[0]):
            for place, convert in self.outputs:
                row[place] = convert(row[place])
            found.append(self.row_type._make(row))
        return found


@cache
def _blank(kind: type[SQLModel]) -> SQLModel:
    return kind.model_construct()


def _from_database(kind: TypeEngine[Any]) -> Converter:
    convert = kind.dialect_impl(_DIALECT).result_processor(_DIALECT, None)
    return lru_cache(maxsize=16)(convert) if convert and isinstance(kind, UTCDateTime) else convert


def _to_database(kind: TypeEngine[Any]) -> Converter:
    return _written_time if isinstance(kind, UTCDateTime) else _converter(kind)


def _converter(kind: TypeEngine[Any]) -> Converter:
    return kind.dialect_impl(_DIALECT).bind_processor(_DIALECT)


# One move writes the same moment many times over.
_written_time = lru_cache(maxsize=64)(cast(Callable[[Any], Any], _converter(UTCDateTime())))
_prepare = cache(_Prepared)
