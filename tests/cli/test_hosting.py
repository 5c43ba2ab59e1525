"""`games`, `rebuild`, `doctor --mail`, and a system that won't do."""

import sqlite3
import sys
from contextlib import closing
from email import message_from_bytes
from unittest.mock import Mock

import pytest

from scribe.cli.home import Home
from scribe.store.errors import StoreError
from tests.servers.loopback import ADDRESS
from tests.table import letter, toml


@pytest.fixture
def configure(tmp_path):
    def write(**keys):
        (tmp_path / "home").mkdir()
        lines = (f"{key} = {toml(value)}\n" for key, value in {"address": ADDRESS, **keys}.items())
        (tmp_path / "home/scribe.toml").write_text("".join(lines))

    return write


def test_a_home_with_no_games_takes_a_request_and_lists_it(scribe, configure, tmp_path):
    configure(trust="from", starting={"allowed": ["Kim@Example.org"]})
    for number, text in enumerate(["new zendo garden\nAnn ann@example.org", "new zendo"]):
        (file := tmp_path / f"{number}.eml").write_bytes(
            letter("kim@example.org", text, to=ADDRESS, subject="Hi")
        )
        assert scribe("deliver", file).status == 0
    running, waiting = scribe("games").out.splitlines()[-2:]
    assert running.split()[:3] == ["zendo", "zendo", "Kim"]
    assert "garden" in waiting and "waits for Ann" in waiting
    scribe("init")
    assert "waits for its players" in scribe("new", "zendo.toml").err


def test_a_slip_in_who_is_allowed_is_named(scribe, configure):
    configure(starting={"allowed": ["example.net"]})
    assert '"@example.net"' in scribe("doctor").err


@pytest.mark.parametrize("damage", ["replace(game_state, 'Bob', 'Rob')", "'{'"])
def test_rebuild_mends_a_saved_state_that_does_not_verify(scribe, tmp_path, damage):
    scribe("init")
    scribe("new", "nomic.toml")
    before = scribe("state", "zero", "--json").out
    with closing(sqlite3.connect(tmp_path / "home/scribe.db")) as db, db:
        db.execute(f"UPDATE game SET game_state = {damage}")
    failed = scribe("verify", "zero")
    assert failed.status == 1 and "`scribe rebuild zero`" in failed.out
    assert scribe("rebuild", "zero").status == scribe("verify", "zero").status == 0
    assert scribe("state", "zero", "--json").out == before


def test_a_typed_move_whose_mail_must_wait_is_not_reported_as_failed(scribe, monkeypatch):
    scribe("init")
    scribe("new", "nomic.toml")
    monkeypatch.setattr(Home, "send_mail", Mock(side_effect=StoreError("The database is busy.")))
    sent = scribe("send", "zero", "--as", "Ann", "pass")
    assert sent.status == 0 and "You pass" in sent.out


@pytest.mark.parametrize(
    ("headers", "status", "says"),
    [
        ({}, 0, "ann@example.org got our mail"),
        ({"Auto_Submitted": "auto-replied"}, 1, '"not spam"'),
        (
            {"From": "mailer-daemon@example.org", "X_Failed_Recipients": "ann@x.org"},
            1,
            "ann@example.org came back",
        ),
    ],
)
def test_doctor_waits_for_a_persons_reply(scribe, configure, dovecot, sink, headers, status, says):
    def forward(raw, to):
        if to == "ann@example.org":
            asked = message_from_bytes(raw)
            fields = {"to": asked["Reply-To"], "subject": f"Re: {asked['Subject']}"}
            raw = letter(to, "550 5.1.1 Got it", **fields, **headers)
        dovecot.deliver(raw)

    sink.forward = forward
    configure(imap=dovecot.settings(), smtp=sink.settings())
    run = scribe("doctor", "--mail", "Ann@example.org", "--wait", 2)
    assert (run.status, says in run.out) == (status, True), run.out


def test_on_windows_the_command_says_what_to_use(scribe, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    run = scribe("serve")
    assert run.status == 1 and "WSL" in run.err and "Traceback" not in run.err
