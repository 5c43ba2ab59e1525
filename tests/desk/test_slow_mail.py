"""A message that is slow to sort, or that causes much mail, holds up no other game."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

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


@pytest.mark.parametrize("to", ["scribe+zero@example.org", "scribe@example.org"])
def test_a_run_of_slow_messages_is_overtaken_in_other_games_only(play, tmp_path, monkeypatch, to):
    table = play(GAME)
    other = read_game_file(write_game_file(tmp_path, GAME.replace("Ann", "Di")))
    table.desk.open(replace(other, name="other"))
    monkeypatch.setattr(sorting, "ROUND_SECONDS", -1)
    monkeypatch.setattr(sorting, "ROUND", 2)
    for name, mailbox in [
        *[("Ann", to), ("Stranger", "scribe@example.org")] * 5,
        ("Bob", "scribe+zero@example.org"),
        ("Di", "scribe+other@example.org"),
        ("Cy", "scribe+other@example.org"),
    ]:
        table.desk.receive(letter(address(name), "status", to=mailbox, subject="Hello"))
    answered = [receipt.to for receipt in table.rehearsal.settle()]
    assert answered == ["Ann", "Di", "Ann", "Cy", "Ann", "Ann", "Ann", "Bob"]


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
