"""A home: the folder that holds scribe.toml and, by default, the database and the Maildir."""

import logging
import re
import stat
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from scribe.cli.config import read_config
from scribe.cli.queues import Outbox, Tokens
from scribe.desk.desk import Desk, system_clock
from scribe.desk.display.views import HELD_FOR
from scribe.desk.lobby.lobby import Lobby
from scribe.desk.settings import DeskError, DeskSettings
from scribe.mail.reading import Limits
from scribe.store import inbox, outbox, slices, spool
from scribe.store.copying import back_up
from scribe.store.database import Store, sqlite_url
from scribe.store.errors import StoreError
from scribe.store.schema import migrate
from scribe.transport.carriers import Carrier, MaildirCarrier, SmtpCarrier
from scribe.transport.courier import Courier

log = logging.getLogger(__name__)

MAY_BOUNCE_FOR = timedelta(days=2)

_SECRET = re.compile(rb"password|secret|_token|://[^/\s]*:[^/\s]*@")


class Home:
    def __init__(self, folder: Path, clock: Callable[[], datetime] = system_clock) -> None:
        self.folder = folder.expanduser()
        self.clock = clock
        self.config_file = self.folder / "scribe.toml"
        self.config = read_config(self.config_file)
        self.maildir = self.folder / "Maildir"
        self.templates = self.folder / "templates"

    @cached_property
    def url(self) -> URL | str:
        if not self.config.database:
            return sqlite_url(self.folder / "scribe.db")
        written = self.config.database.get_secret_value()
        try:
            url = make_url(written)
        except (ArgumentError, ValueError):
            return written  # The store says what is wrong with it.
        relative = url.get_backend_name() == "sqlite" and url.database
        return sqlite_url(self.folder / relative) if relative else url

    @property
    def is_new(self) -> bool:
        """Whether opening the database would create it."""
        file = isinstance(self.url, URL) and self.url.drivername == "sqlite" and self.url.database
        return bool(file) and not Path(str(file)).exists()

    @property
    def set_up(self) -> datetime | None:
        """When scribe.toml was last written."""
        file = self.config_file
        return datetime.fromtimestamp(file.stat().st_mtime, UTC) if file.exists() else None

    def in_use(self) -> "Home":
        if self.is_new and not self.config.starting.allowed:
            raise DeskError(
                f"There are no games in {self.folder.resolve()}. Start one with `scribe new "
                "GAME.toml`, or name another home with --home or SCRIBE_HOME."
            )
        return self

    def exposed(self) -> list[Path]:
        """The files that hold secrets and that other users can read."""
        text = self.config_file.read_bytes() if self.config_file.exists() else b""
        secret = _SECRET.search(re.sub(rb"(?m)^\s*#.*", b"", text))
        files = [*self.folder.glob("*.db"), *([self.config_file] if secret else [])]
        return [file for file in files if file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)]

    @cached_property
    def store(self) -> Store:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = Store(self.url)
        migrate(store, lambda revision: self._back_up_before_migrating(store, revision))
        return store

    @cached_property
    def settings(self) -> DeskSettings:
        config = self.config
        return DeskSettings(
            address=config.address,
            trust_from=config.trust == "from",
            authserv_id=config.authserv_id,
            plus_addressing=config.plus_addressing,
            limits=Limits(message_bytes=config.limits.message_bytes),
            commands_per_message=config.limits.commands_per_message,
            per_sender_per_hour=config.limits.per_sender_per_hour,
            templates=self.templates,
            site_url=config.publish.url if config.publish else "",
            polls=config.imap is not None,
            starting=config.starting,
        )

    @cached_property
    def desk(self) -> Desk:
        return Desk(self.store, self.settings, self.clock)

    @cached_property
    def carrier(self) -> Carrier:
        smtp = self.config.smtp
        return SmtpCarrier(smtp, Tokens(self.store)) if smtp else MaildirCarrier(self.maildir)

    @cached_property
    def courier(self) -> Courier:
        smtp = self.config.smtp
        pace = (smtp.per_minute, smtp.per_day) if smtp else (0, 0)
        mail = Outbox(self.desk, per_day=pace[1])
        return Courier(mail, self.carrier, self.config.address, *pace, self.clock, mail.blocked)

    def tidy(self) -> None:
        """Forgets the words of old mail, which nothing needs and which may be private."""
        forget = partial(slices.change, self.store)
        came, went = self.clock() - HELD_FOR, self.clock() - MAY_BOUNCE_FOR
        forget(partial(inbox.stale, before=came), inbox.prune)
        forget(inbox.surplus, inbox.drop)
        forget(partial(outbox.stale, before=went), partial(outbox.prune, before=went))
        forget(spool.abandoned, spool.drop_abandoned)
        Lobby(self.desk).tidy()

    def send_mail(self) -> None:
        """Sends what it can at once. `serve` sends the rest."""
        self.courier.flush()
        self.carrier.close()

    def close(self) -> None:
        if "store" in self.__dict__:
            self.store.close()

    def _back_up_before_migrating(self, store: Store, revision: str) -> None:
        if store.file:
            with store.exclusive("serve") as nobody_serves:
                if not nobody_serves:
                    raise StoreError(
                        "An older release is still serving this home. Restart `scribe serve`, "
                        "which will upgrade the database."
                    )
        file = self.folder / f"before-upgrade-from-{revision}.db"
        back_up(store, file)
        log.warning("Backed up before upgrading the database", extra={"file": str(file)})
