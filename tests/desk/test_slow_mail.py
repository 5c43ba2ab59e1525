"""A message that is slow to sort, or that causes much mail, holds up no other game."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from scribe.desk.incoming import in_order, letters, sorting
from scribe.desk.starting.game_file import read_game_file
from scribe.nomic.play import proposals
from tests.table import address, letter, write_game_file

GAME = 'kind = "nomic"\n[settings]\n"15.maximum" = 9\n[players]\nAnn = {}\nBob = {}\nCy = {}'
FLOAT = "float propose Teatime\nThe wise Scribe shall take tea.\nend\n"


@pytest.mark.parametrize("to", ["scribe+zero@example.org", "scribe@example.org"])
def test_a_message_that_is_slow_to_read_is_overtaken_in_other_games_only(
    play, tmp_path, monkeypatch, to
):
    table = play(GAME)
    other = read_game_file(write_game_file(tmp_path, GAME.replace("Ann", "Di")))
    table.desk.open(replace(other, name="other"))
    begun, may_end, read = threading.Event(), threading.Event(), letters.read

    def slowly(raw, limits):
        if b"Slow" in raw:
            begun.set()
            assert may_end.wait(60)
        return read(raw, limits)

    monkeypatch.setattr(letters, "read", slowly)
    for name, mailbox, subject in [
        ("Cy", "scribe+other@example.org", "Before"),
        ("Ann", to, "Slow"),
        ("Bob", "scribe+zero@example.org", "Behind"),
        ("Di", "scribe+other@example.org", "Beside"),
    ]:
        table.desk.receive(letter(address(name), "status", to=mailbox, subject=subject))
    clerk, answered = table.rehearsal.clerk, []
    with ThreadPoolExecutor(1) as apart:
        first = apart.submit(clerk.work, lambda receipt: answered.append(receipt.to))
        assert begun.wait(60)
        slow = clerk.slow_jobs(0)
        clerk.work(lambda receipt: answered.append(receipt.to))
        meanwhile = list(answered)
        may_end.set()
        first.result()
    assert (slow, meanwhile) == (1, ["Cy", "Di"])
    assert answered == ["Cy", "Di", "Ann", "Bob"]


@pytest.fixture
def slow(play, tmp_path, monkeypatch):
    """Ann plays in zero and Di in other, and each message uses up its round of sorting."""
    table = play(GAME)
    other = read_game_file(write_game_file(tmp_path, GAME.replace("Ann", "Di")))
    table.desk.open(replace(other, name="other"))
    table.rehearsal.settle()
    monkeypatch.setattr(sorting, "ROUND", 2)
    monkeypatch.setattr(sorting, "ROUND_SECONDS", -1)
    monkeypatch.setattr(sorting, "LOOKING_SECONDS", math.inf)
    return table


def arrive(table, *messages, text="status"):
    for name, game in messages:
        to = f"scribe{game and '+'}{game}@example.org"
        table.desk.receive(letter(address(name), text, to=to, subject="Hello", at=table.now))


def answered(table):
    return " ".join(receipt.to for receipt in table.rehearsal.settle())


def test_a_run_of_slow_messages_is_overtaken_in_other_games_only(slow):
    arrive(slow, *[("Ann", "zero")] * 4, ("Bob", "zero"), ("Di", "other"), ("Cy", "other"))
    assert answered(slow) == "Ann Di Ann Cy Ann Ann Bob"


def test_mail_that_names_no_game_is_not_overtaken_and_keeps_its_place_in_its_own(slow):
    arrive(slow, *[("Bob", "zero")] * 3, ("Ann", ""), ("Di", ""), ("Cy", "other"))
    assert answered(slow) == "Bob Bob Di Cy Bob Ann"


def test_an_empty_message_in_the_line_stops_nothing(slow):
    arrive(slow, *[("Ann", "zero")] * 3)
    slow.desk.receive(b"")
    arrive(slow, ("Di", "other"))
    assert answered(slow) == "Ann Di Ann Ann"


def test_what_is_sorted_does_not_wait_for_a_long_look_down_the_line(slow, monkeypatch):
    monkeypatch.setattr(sorting, "LOOKING_SECONDS", -1)
    arrive(slow, *[("Ann", "zero")] * 3, ("Di", "other"))
    assert answered(slow) == "Ann Ann Ann Di"


def test_a_late_move_overtakes_no_mail_that_its_deadline_waits_for(slow):
    due = datetime.fromisoformat(slow.state["turn_due"])
    slow.until(due - timedelta(seconds=1))
    arrive(slow, *[("Di", "other")] * 4)
    slow.rehearsal.now = due + timedelta(minutes=30)
    arrive(slow, ("Ann", "zero"), text="propose Tea\nThe wise Scribe shall take tea.\nend")
    slow.rehearsal.settle()
    assert slow.state["to_play"] == "Bob" and not slow.state["proposals"]


def test_a_message_stops_once_it_has_caused_its_share_of_mail(play, monkeypatch):
    monkeypatch.setattr(in_order, "MOST_MAILS", 8)
    table = play(GAME)
    outcome = table.attempt("Ann", FLOAT * 3)
    assert [command["ok"] for command in outcome.commands] == [True, True, False]
    assert "Send the rest apart" in outcome.says and len(outcome.sent) == 8
    table.send("Ann", FLOAT + "vote 1 Yeah\nvote 2 Nay\nvote 3 Yeah")


def test_a_long_proposal_counts_as_more_mail(play, monkeypatch):
    monkeypatch.setattr(in_order, "MOST_MAILS", 8)
    long = FLOAT.replace("tea.", "tea" + ", and more tea" * 300 + ".")
    outcome = play(GAME).attempt("Ann", long + FLOAT)
    assert [command["ok"] for command in outcome.commands] == [True, False]


def test_a_message_stops_once_it_has_made_its_share_of_log_entries(play, monkeypatch):
    monkeypatch.setattr(in_order, "MOST_ENTRIES", 1)
    outcome = play(GAME).attempt("Ann", FLOAT * 2)
    assert [command["ok"] for command in outcome.commands] == [True, False]
    assert "entries in the log. Send the rest apart" in outcome.says


def test_the_more_players_there_are_the_fewer_proposals_may_wait(play, monkeypatch):
    monkeypatch.setattr(proposals, "MOST_BALLOTS", 7)
    outcome = play(GAME).attempt("Ann", FLOAT * 3)
    assert [command["ok"] for command in outcome.commands] == [True, True, False]
    assert "2 proposals are waiting" in outcome.says
