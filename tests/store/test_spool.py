"""Mail that is too much for its move's commit arrives once, wherever the process dies."""

from collections import Counter
from unittest.mock import Mock, patch

import pytest
from sqlalchemy import func, select

from scribe.desk.desk import Desk
from scribe.store import games, outbox, slices, spool
from scribe.store.backlog import backlog
from scribe.store.errors import StoreError
from tests.table import address

GAME = 'kind = "nomic"\n[players]\nAnn = {}\nBob = {}\nCy = {}'
TEATIME = "propose Teatime\nThe wise Scribe shall take tea.\nend"
EVERYONE = {address(name): 1 for name in ("Ann", "Bob", "Cy", "Sam")}


class Killed(BaseException):
    pass


@pytest.fixture
def table(play, store, monkeypatch):
    """Each mail fills a slice."""
    monkeypatch.setattr(slices, "SLICE_BYTES", 1)
    return play(GAME, store=store)


def spooled(table):
    with table.store.read() as db:
        return db.scalar(select(func.count()).select_from(spool.spool))


def readers(mails):
    return Counter(mail.to for mail in mails)


def settled(table):
    table.rehearsal.settle()
    return table.rehearsal.sent()


def tidy(table):
    slices.change(table.store, spool.abandoned, spool.drop_abandoned)


def dies(table, name, text, module, function, call):
    """The process is killed just before that call of the function."""
    calls, real = [], getattr(module, function)

    def fatal(*given, **named):
        calls.append(given)
        if len(calls) == call:
            patched.setattr(table.store, "write", Mock(side_effect=Killed))
            raise Killed
        return real(*given, **named)

    with pytest.MonkeyPatch.context() as patched, pytest.raises(Killed):
        patched.setattr(module, function, fatal)
        table.attempt(name, text)


def test_each_transaction_takes_one_slice_and_all_of_it_arrives(table, monkeypatch):
    written, add = [], outbox.add
    monkeypatch.setattr(
        outbox, "add", lambda db, mails, now: (written.append(len(mails)), add(db, mails, now))
    )
    sent = table.send("Ann", TEATIME).sent
    assert readers(sent) == EVERYONE and written == [1] * 4 and not spooled(table)
    assert all("The wise Scribe shall take tea." in mail.text for mail in sent)
    assert table.reply("Bob", table.mail("Bob")[-1], "Yeah").accepted


def test_a_move_that_dies_before_its_commit_is_mailed_once_when_played_again(table):
    dies(table, "Ann", TEATIME, spool, "add", 3)
    assert spooled(table) == 2 and not table.state["proposals"]
    assert readers(settled(table)) == EVERYONE
    tidy(table)
    assert not spooled(table) and list(table.state["proposals"]) == ["1"]


@pytest.mark.parametrize("function, call", [("to_outbox", 1), ("to_outbox", 3), ("finish", 1)])
@pytest.mark.parametrize("name, move", [("Ann", TEATIME), ("Sam", "scribe end")])
def test_a_move_that_dies_after_its_commit_is_mailed_once(table, name, move, function, call):
    dies(table, name, move, spool, function, call)
    tidy(table)
    with table.store.read() as db:
        assert backlog(db, table.now).unsent == 4
    assert readers(settled(table)) == EVERYONE
    assert not spooled(table) and not settled(table)


def test_the_next_move_s_mail_does_not_overtake_what_was_left_in_the_spool(table):
    dies(table, "Ann", TEATIME, spool, "to_outbox", 1)
    Desk(table.store, table.desk.settings, table.desk.clock).type_in("zero", "Bob", "vote 1 Yeah")
    first, second = [mail for mail in settled(table) if mail.to == address("Bob")]
    assert "take tea" in first.text and "Yeah" in second.text


def test_tidying_spares_the_mail_of_a_move_that_is_about_to_commit(table, monkeypatch):
    sliced = slices.sliced

    def tidied_between(items, size):
        for part in sliced(items, size):
            yield part
            if isinstance(part[0], dict):
                tidy(table)

    monkeypatch.setattr(slices, "sliced", tidied_between)
    assert readers(table.send("Ann", TEATIME).sent) == EVERYONE


def test_a_move_that_is_decided_again_sends_only_its_second_mail(table, monkeypatch):
    batches, add = [], spool.add

    def overtaken(db, batch, on, mails, now):
        if not batches:
            games.save(db, "zero", revision=on.revision + 1)
        batches.append(batch)
        add(db, batch, on, mails, now)

    monkeypatch.setattr(spool, "add", overtaken)
    assert readers(table.send("Ann", TEATIME).sent) == EVERYONE and len(set(batches)) == 2
    assert not spooled(table)


@pytest.mark.parametrize("module, function", [(spool, "add"), (games, "save")])
def test_a_move_that_meets_a_full_disk_gives_back_the_room_that_it_took(table, module, function):
    real = getattr(module, function)

    def full(*given, **named):
        if spooled(table) >= 2:
            raise StoreError("The disk is full.")
        return real(*given, **named)

    with patch.object(module, function, full), pytest.raises(StoreError):
        table.attempt("Ann", TEATIME)
    assert not spooled(table)
    assert readers(settled(table)) == EVERYONE


def test_an_opening_that_is_interrupted_leaves_no_mail(play, store, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_BYTES", 1)
    monkeypatch.setattr(games, "add", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        play(GAME, store=store)
    with store.read() as db:
        assert not db.execute(select(spool.spool)).all()


def test_an_outage_after_the_commit_is_no_failure_of_the_move(table):
    with patch.object(spool, "to_outbox", Mock(side_effect=StoreError("The database is busy."))):
        receipt, _ = table.desk.type_in("zero", "Ann", TEATIME)
    assert receipt.fruitful and spooled(table) == 4
    assert readers(settled(table)) == EVERYONE


def test_rebuilding_an_ended_game_strands_none_of_its_mail(table):
    dies(table, "Sam", "scribe end", spool, "to_outbox", 1)
    table.desk.rebuild("zero")
    assert readers(settled(table)) == EVERYONE


def test_a_game_whose_welcomes_were_spooled_keeps_its_deadlines(table):
    table.wait(days=8)
    assert table.state["to_play"] == "Bob"


def test_a_slice_is_filled_by_size_and_a_large_item_has_one_to_itself(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_BYTES", 10)
    monkeypatch.setattr(slices, "ROW_BYTES", 1)
    assert list(slices.sliced([4, 4, 1, 50, 2], int)) == [[4, 4], [1], [50], [2]]
    assert list(slices.sliced([], int)) == []
