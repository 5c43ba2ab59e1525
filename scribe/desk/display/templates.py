"""Jinja. Each template is written once, and rendered with the text kit or the HTML kit."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    StrictUndefined,
    Template,
    TemplateError,
    pass_context,
)
from jinja2.ext import Extension
from jinja2.runtime import Context
from markupsafe import Markup

from scribe.desk.catalogue import game_of, kinds
from scribe.desk.display import blocks, filters
from scribe.desk.display.times import Almanac, Moment
from scribe.desk.record.sitting import Sitting
from scribe.game import Action, Answer, Picture, counted
from scribe.game.minutes import Calendar
from scribe.game.words import one_line, word_diff

log = logging.getLogger(__name__)

Kit = Literal["text", "html"]
Medium = Literal["mail", "site", "terminal"]


class Shared(NamedTuple):
    """A part that comes out the same for every reader but those `singled_out`."""

    part: Answer
    """It is kept, so that its id stays its own."""
    text: str
    singled_out: frozenset[str]


Rendered = dict[tuple[object, ...], Shared]

_BLANK_LINES = re.compile(r"\n\n\n+")
_PACKAGE = Path(__file__).parents[2]
# A wheel holds the templates inside the package; a checkout has them beside it.
SHIPPED = (
    _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
)


@dataclass
class Scene:
    """Who is reading, and where. It also gathers the pictures that were shown."""

    medium: Medium
    almanac: Almanac
    names: Mapping[str, Any]
    mailto: Callable[..., str] = str
    picture_url: Callable[[Picture], str] = lambda picture: ""
    pictures: dict[str, Picture] = field(default_factory=dict)
    rendered: Rendered = field(default_factory=dict)
    """The scenes of one move's readers share this."""
    personal: bool = False
    """The part being rendered has asked something about its reader."""
    singled_out: set[str] = field(default_factory=set)
    """Or it has only asked whether the reader is one of these, and been told no."""
    questions: int = 0
    """How often anything has been asked that depends on the reader."""

    @classmethod
    def of(cls, sitting: Sitting, medium: Medium, reader: str | None = None) -> "Scene":
        names = {
            "game": sitting.name,
            "referee": sitting.referee,
            "referee_title": sitting.game.referee_title,
            "referee_word": sitting.game.referee_word,
            "reader": reader,
        }
        almanac = Almanac(sitting.now, sitting.table.zone_of(reader), sitting.table.calendar())
        return cls(medium, almanac, names)

    @classmethod
    def apart(cls, medium: Medium, now: datetime) -> "Scene":
        """For what belongs to no one game."""
        calendar = Calendar()
        return cls(medium, Almanac(now, calendar.zone, calendar), {"game": "", "reader": None})

    def shared(self, key: tuple[object, ...]) -> Shared | None:
        known = self.rendered.get(key)
        return known if known and self.names["reader"] not in known.singled_out else None

    def share(self, key: tuple[object, ...], part: Answer, render: Callable[[], str]) -> str:
        """Renders a part, and keeps it for other readers unless it is this one's alone."""
        self.personal, self.singled_out = False, set()
        text = render()
        if not self.personal:
            self.rendered[key] = Shared(part, text, frozenset(self.singled_out))
        return text

    def is_reader(self, name: str) -> bool:
        self.questions += 1
        self.singled_out.add(name)
        self.personal |= (is_so := bool(name == self.names["reader"]))
        return is_so

    def link(self, command: str, about: str) -> str:
        self.questions += 1
        self.personal = True
        return self.mailto(command, about)

    def embed(self, picture: Picture) -> str:
        self.questions += 1
        self.personal = True
        self.pictures[picture.name] = picture
        return self.picture_url(picture)


_scene: ContextVar[Scene] = ContextVar("scene")


class Renderer:
    def __init__(self, overrides: Path | None = None) -> None:
        self._shipped = _shipped_environments()
        self._own = None
        if overrides and overrides.is_dir():
            self._own = _environments(
                [FileSystemLoader(overrides), *_shipped_loaders()], reload=True
            )

    def render(
        self, kit: Kit, scene: Scene, parts: Iterable[Answer], frame: Answer | None = None
    ) -> str:
        """The parts one after another, as the `body` of the frame if there is one."""
        parts = list(parts)
        if self._own:
            try:
                return _render(self._own[kit], kit, scene, parts, frame)
            except Exception as error:
                # A slip in the host's template must not cost a player their move.
                log.error("A template of the host's failed", extra={"error": _located(error)})
        return _render(self._shipped[kit], kit, scene, parts, frame)

    def source(self, name: str) -> str:
        environment = (self._own or self._shipped)["text"]
        assert environment.loader
        return environment.loader.get_source(environment, name)[0]

    def compile(self, folders: Iterable[str]) -> None:
        for environment in self._shipped.values():
            for folder in folders:
                for file in (SHIPPED / folder).glob("*.j2"):
                    environment.get_template(f"{folder}/{file.name}")


def faults(overrides: Path) -> Iterator[str]:
    """What is wrong with the syntax of the host's templates."""
    environment = _environments([FileSystemLoader(overrides)], reload=False)["text"]
    for name in environment.list_templates(["j2"]):
        try:
            environment.get_template(name)
        except (TemplateError, UnicodeError) as error:
            yield _located(error)


def _render(
    env: Environment, kit: Kit, scene: Scene, parts: list[Answer], frame: Answer | None
) -> str:
    _scene.set(scene)
    ui = _macros(env.get_template(f"kit/{kit}.j2"), scene.medium)
    names = {"said": "", **scene.names, "medium": scene.medium, "ui": ui, "_almanac": scene.almanac}
    body = "\n\n".join(_part(env, scene, names, part) for part in parts)
    return _framed(env, kit, scene, names, frame, body) if frame else _tidied(kit, body)


def _framed(
    env: Environment, kit: Kit, scene: Scene, names: dict[str, Any], frame: Answer, body: str
) -> str:
    """Only the last is remembered, since a mail may be large and its reader's alone."""
    whole = Answer(frame.template, {**frame.view, "body": Markup(body)})
    key = (env, frame.template, scene.almanac.zone, names["said"])
    if (last := scene.shared(key)) and last.part == whole:
        return last.text
    template = env.get_template(frame.template)
    return scene.share(key, whole, lambda: _tidied(kit, template.render({**names, **whole.view})))


def _tidied(kit: Kit, body: str) -> str:
    if kit == "html":
        return body
    trimmed = "\n".join(map(str.rstrip, body.split("\n")))
    return _BLANK_LINES.sub("\n\n", trimmed).strip("\n") + "\n"


def _part(env: Environment, scene: Scene, names: dict[str, Any], part: Answer) -> str:
    key = (env, part.template, id(part.view), scene.almanac.zone, names["said"])
    if known := scene.shared(key):
        return known.text
    template = env.get_template(part.template)
    return scene.share(key, part, lambda: template.render({**names, **part.view}))


class _Watching(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if key == "reader":
            _scene.get().personal = True
        return super().resolve_or_missing(key)


@lru_cache(maxsize=32)
def _macros(kit: Template, medium: Medium) -> object:
    """Making a kit's macros costs as much as a receipt, so they look up whom they are for."""
    shared: dict[str, Any] = {
        "medium": medium,
        "mailto": lambda command, about="": _scene.get().link(command, about),
        "embed": lambda picture: _scene.get().embed(picture),
    }
    if medium == "terminal":
        shared["columns"] = filters.ruled_columns
    module = kit.make_module(shared)
    # A host's macro may read a file that is edited, or draw at random.
    if kit.environment not in _shipped_environments().values():
        return module
    return blocks.remembering(module, lambda: _scene.get().questions)


class _Environment(Environment):
    context_class = _Watching

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is slow to copy, and is copied at every include."""
        return {**self.globals, **(d or {})}


class _Unindent(Extension):
    """Lets templates be indented, though plain text would show it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^[ \t]+", "", source)


def _shipped_loaders() -> list[BaseLoader]:
    return [FileSystemLoader(SHIPPED), FunctionLoader(_installed)]


@cache
def _shipped_environments() -> dict[Kit, Environment]:
    return _environments(_shipped_loaders(), reload=False)


# A time is told in both kits, and often to every player.
_when = lru_cache(maxsize=64)(Almanac.when)


def _environments(loaders: list[BaseLoader], reload: bool) -> dict[Kit, Environment]:
    def of_almanac(method: Callable[[Almanac, Moment], str]) -> Callable[[Context, Moment], str]:
        return pass_context(lambda context, moment: method(context["_almanac"], moment))

    def environment(autoescape: bool) -> Environment:
        env = _Environment(
            loader=ChoiceLoader(loaders),
            autoescape=autoescape,
            undefined=StrictUndefined,
            trim_blocks=True,
            auto_reload=reload,
            cache_size=-1,
            extensions=[_Unindent],
        )
        env.globals.update(
            Action=Action,
            is_reader=lambda name: _scene.get().is_reader(name),
            word_diff=word_diff,
            columns=filters.columns,
            code_spans=filters.code_spans,
        )
        env.tests.update(unbroken=filters.unbroken)
        env.filters.update(
            when=of_almanac(_when),
            day=of_almanac(Almanac.day),
            stamp=of_almanac(Almanac.stamp),
            counted=counted,
            listed=filters.listed_safely,
            one_line=lambda text, most=None: one_line(str(text), most),
            line_breaks=filters.line_breaks,
            ticked=lambda text: f"`{text}`",
            page_url=page_url,
        )
        return env

    return {"text": environment(autoescape=False), "html": environment(autoescape=True)}


def file_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name, flags=re.ASCII).strip(".") or "-"


def picture_file(picture: Picture) -> str:
    return f"{file_name(picture.name)}.{picture.format}"


def page_url(page: str) -> str:
    name, mark, anchor = page.partition("#")
    return (f"{file_name(name)}.html" if name else "") + mark + anchor


def _installed(name: str) -> str | None:
    """A template of a game that brings its own."""
    kind, _, file = name.partition("/")
    folder = game_of(kind).templates if kind in kinds() else None
    return (folder / file).read_text("utf-8") if folder and (folder / file).is_file() else None


def _located(error: Exception) -> str:
    name, line = getattr(error, "name", None), getattr(error, "lineno", None)
    return f"{name}, line {line}: {error}" if name and line else f"{type(error).__name__}: {error}"
