from contextlib import contextmanager
from datetime import timedelta

import pytest

from scribe.desk.desk import Desk
from scribe.desk.record.sitting import Sitting
from tests.table import address, letter


def test_another_process_plays_on_from_the_saved_state(voting):
    voting.send("Ann", "vote 1 Yeah")
    other = Desk(voting.store, voting.desk.settings, voting.desk.clock)
    assert not other.type_in("zero", "Ann", "vote 1 Nay")[0].fruitful
    assert other.type_in("zero", "Bob", "vote 1 Yeah")[0].fruitful
    voting.refuse("Bob", "vote 1 Nay")


def test_a_refusal_half_way_takes_back_only_its_own_command(voting):
    voting.send("Bob", "vote 1 Yeah")
    voting.refuse("Sam", "scribe as Ann vote 1 Yeah\nscribe as Bob pass")
    voting.send("Cy", "vote 1 Yeah")
    voting.send("Di", "vote 1 Nay")
    assert voting.state["proposals"]["1"]["status"] == "adopted"


def test_a_refusal_after_an_undo_does_not_bring_the_move_back(voting):
    voting.send("Bob", "vote 1 Yeah")
    voting.refuse("Sam", "scribe undo\nscribe as Bob pass")
    voting.send("Bob", "vote 1 Nay")


def burst(table, *moves):
    """The messages all arrive before any is played."""
    for name, text in moves:
        fields = {"to": "scribe+zero@example.org", "subject": "", "at": table.now}
        table.desk.receive(letter(address(name), text, **fields))
    table.rehearsal.settle()


@pytest.mark.parametrize("last", [("Cy", "status"), ("Eve", "Hello"), ("Di", "preview\npass")])
def test_a_burst_of_votes_starts_the_same_clock_whatever_ends_it(voting, last):
    burst(voting, *[(name, "vote 1 Yeah") for name in ("Ann", "Bob", "Cy")], last)
    voting.until("2026-03-04 08:59")
    assert voting.state["proposals"]["1"]["status"] == "open"
    voting.until("2026-03-04 09:00")
    assert voting.state["proposals"]["1"]["automatic"] == ["Di"]


def test_taking_stock_after_a_burst_is_not_a_move_to_undo(voting):
    burst(voting, ("Ann", "vote 1 Yeah"), ("Bob", "vote 1 Yeah"), ("Cy", "status"))
    voting.send("Sam", "scribe undo")
    voting.send("Bob", "vote 1 Nay")
    voting.refuse("Ann", "vote 1 Nay")


def test_a_deadline_falls_between_two_waiting_messages(table):
    fields = {"to": "scribe+zero@example.org", "subject": ""}
    for name, text in (("Cy", "status"), ("Ann", "pass")):
        table.desk.receive(letter(address(name), text, **fields))
        table.rehearsal.now += timedelta(days=8)
    table.rehearsal.settle()
    assert any("automatic" in entry and "Ann" in entry for entry in table.log)


def test_a_vote_saves_its_own_proposal_and_keeps_the_others(voting):
    voting.send("Bob", "float propose Supper\nThe wise Scribe shall sup.\nend")
    for name, move in [("Ann", "vote 1 Yeah"), ("Bob", "vote 2 Nay"), ("Cy", "vote 1 Nay")]:
        voting.send(name, move)
        voting.verify()
    other = Desk(voting.store, voting.desk.settings, voting.desk.clock)
    again = [("Ann", "vote 1 Nay"), ("Bob", "vote 2 Yeah"), ("Ann", "vote 2 Yeah")]
    assert [other.type_in("zero", *each)[0].fruitful for each in again] == [False, False, True]


def test_a_game_that_is_never_still_can_be_rebuilt(voting, monkeypatch):
    folds, snapshot = [], voting.store.snapshot

    @contextmanager
    def overtaken():
        with snapshot() as db:
            yield db
        folds.append(voting.desk.keep_time("zero"))

    with monkeypatch.context() as patched:
        patched.setattr(voting.store, "snapshot", overtaken)
        voting.desk.rebuild("zero")
    assert len(folds) == 3
    voting.verify()


def test_a_move_made_during_a_rebuild_neither_waits_nor_is_lost(voting, monkeypatch):
    go_back, moves = Sitting.go_back, ["vote 1 Yeah"]

    def overtaken(sitting, *given):
        go_back(sitting, *given)
        if moves:
            voting.send("Bob", moves.pop())

    monkeypatch.setattr(Sitting, "go_back", overtaken)
    voting.desk.rebuild("zero")
    assert not moves and voting.refuse("Bob", "vote 1 Nay")
    voting.verify()
