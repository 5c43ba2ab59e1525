"""Nobody is deemed for our fault. In each test it is Ann's turn, and her time runs out."""

import smtplib
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.servers.wire import Wire
from tests.service.host import NOMIC, eventually, mail_in

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
# Ten hours fit in a Monday, so that a test can reach the deadline with no gap of a day.
BRISK = NOMIC.replace('"9.points" = 1000000', '"17.turn_minutes" = 600')
PROPOSAL = "propose Teatime\nThe wise Scribe shall take tea.\nend"
PATIENT = {"port": 0, "retry_seconds": 180}


def deemed(host):
    host.play("Sam", "status")
    return host.state()["to_play"] != "Ann"


def start(host, game=BRISK):
    host.open(game)
    serving = host.serve()
    host.settle()
    assert not deemed(host)
    host.settle()
    return serving


def test_a_deadline_falls_with_no_mail_to_prompt_it(host):
    start(host)
    host.set_clock(host.turn_due + MINUTE)
    eventually(lambda: host.state()["to_play"] == "Bob")
    assert any("automatic" in entry for entry in host.log())


def test_a_deadline_waits_for_a_mailbox_that_hangs_and_for_the_move_in_it(host, dovecot):
    with Wire(dovecot.port) as wire:
        host.configure(imap=dovecot.settings(port=wire.port, timeout=1, poll_seconds=0.3))
        serving = start(host)
        wire.hang, due = True, host.turn_due
        eventually(lambda: serving.said("The mailbox can't be read"))
        dovecot.append(host.letter("Ann", PROPOSAL), due - MINUTE)
        host.set_clock(due + HOUR)
        assert not deemed(host)
        assert "mailbox has not been read" in host.attempt("health").stdout
        wire.hang = False
        eventually(lambda: host.state()["proposals"])
        assert not deemed(host)


def test_a_clock_starts_when_its_notice_is_accepted(host, sink):
    sink.refuse["ann@example.org"] = "452 4.2.2 Mailbox full"
    host.configure(smtp=sink.settings())
    host.open(BRISK)
    host.serve()
    host.set_clock(host.turn_due + HOUR)
    assert not deemed(host)
    assert "Mailbox full" in host.attempt("health").stdout

    accepted = host.now()
    sink.refuse.clear()
    eventually(lambda: host.turn_due >= accepted + 10 * HOUR)
    assert mail_in(sink, "Ann") and not deemed(host)
    host.settle()
    host.set_clock(host.turn_due + MINUTE)
    assert deemed(host)


def test_after_a_short_outage_a_deadline_waits_for_mail_queued_upstream(host):
    host.configure(listen=PATIENT)
    start(host).stop()
    host.set_clock(host.turn_due + HOUR)
    host.run("send", "zero", "--as", "Sam", "status")
    host.serve().kill()
    host.jump(minutes=1)
    host.serve()
    assert not deemed(host)
    host.play("Ann", PROPOSAL)
    host.jump(minutes=4)
    assert host.state()["proposals"] and not deemed(host)


def test_that_wait_is_brief(host):
    host.configure(listen=PATIENT)
    start(host).stop()
    host.set_clock(host.turn_due + HOUR)
    host.serve()
    assert not deemed(host)
    host.jump(minutes=4)
    assert deemed(host)


def test_a_deadline_waits_for_mail_that_a_locked_database_turned_away(host):
    host.configure(listen=PATIENT)
    start(host)
    due = host.turn_due
    with closing(sqlite3.connect(host.folder / "scribe.db", timeout=90)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(smtplib.SMTPDataError):
            host.post("Ann", PROPOSAL)
        host.set_clock(due + MINUTE)
    assert not deemed(host)
    host.play("Ann", PROPOSAL)
    assert host.state()["proposals"]


@pytest.mark.parametrize("how", ["down for a week", "clock set a week ahead"])
def test_after_a_long_gap_the_overdue_get_another_day_and_the_referee_is_told(host, how):
    serving = start(host)
    if how == "down for a week":
        serving.kill()
    host.jump(days=7)
    if not serving.alive:
        host.serve()
    assert not deemed(host)
    eventually(lambda: host.turn_due > host.now())
    host.settle()
    assert abs(host.turn_due - host.now() - DAY) < 10 * MINUTE
    for name in ("Sam", "Ann"):
        assert sum("gap in service" in mail.text + mail.subject for mail in host.mail(name)) == 1
    assert sum("Digest" in mail.subject for mail in host.mail("Ann")) <= 1

    host.jump(hours=20)
    host.notice_the_time()
    assert not deemed(host)
    host.jump(hours=5)
    assert deemed(host)


def test_a_move_that_waited_a_week_in_the_mailbox_counts_and_needs_no_grace(host, dovecot):
    host.configure(imap=dovecot.settings(), listen=None)
    host.open(BRISK)
    host.home.send_mail()
    dovecot.append(host.letter("Ann", "pass"), host.now() + HOUR)
    host.jump(days=7)
    host.serve()
    eventually(lambda: host.state()["to_play"] == "Bob")
    assert not any("automatic" in entry or "more Game" in entry for entry in host.log())


def test_a_game_first_served_a_week_after_it_opened_has_grace_too(host, dovecot):
    host.configure(imap=dovecot.settings())
    host.open(BRISK)
    host.home.send_mail()
    host.jump(days=7)
    host.serve()
    eventually(lambda: any("more Game Minutes" in entry for entry in host.log()))
    assert not deemed(host)


def test_a_clock_that_leaps_a_year_and_comes_back_costs_nobody_time(host):
    start(host)
    right, due = host.now(), host.turn_due
    host.jump(days=364)
    eventually(lambda: host.turn_due > host.now())
    assert not deemed(host)
    host.settle()
    host.set_clock(right + 10 * MINUTE)
    eventually(lambda: host.turn_due < right + 2 * DAY)
    assert host.turn_due >= due and not deemed(host)
    digests = sum("Digest" in mail.subject for mail in host.mail("Ann"))

    host.jump(hours=23)
    assert eventually(lambda: sum("Digest" in m.subject for m in host.mail("Ann")) > digests)
    host.jump(hours=3)
    assert deemed(host)


def test_with_the_clock_set_back_moves_are_played_and_deadlines_still_fall(host):
    start(host, f"start = 2026-01-05T09:00:00Z\n{BRISK}")
    host.jump(days=-28)
    host.play("Sam", "scribe score Ann 1")
    host.settle()
    assert host.points() == 1
    eventually(lambda: host.turn_due < host.now() + DAY)
    assert host.turn_due > host.now() + 9 * HOUR and not deemed(host)
    host.set_clock(host.turn_due + MINUTE)
    assert deemed(host)


def test_a_small_step_back_lets_no_move_overtake_another(host):
    host.open()
    host.home.desk.receive(host.letter("Ann", "pass"))
    host.jump(minutes=-3)
    host.home.desk.receive(host.letter("Bob", "pass"))
    host.serve()
    host.settle()
    assert host.state()["to_play"] == "Cy"


def test_with_no_setting_a_deadline_waits_longer_after_a_longer_outage(host):
    host.configure(listen={"port": 0})
    start(host).stop()
    host.set_clock(host.turn_due + HOUR)
    host.serve()
    host.play("Sam", "status")  # The wait is counted from when the service first looks.
    host.jump(minutes=60)
    assert not deemed(host)
    host.jump(minutes=16)
    assert deemed(host)
