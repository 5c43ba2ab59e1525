"""What the desk relies on. Every test runs on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy.exc import IntegrityError

from scribe.store import games, inbox, log, marks, outbox
from scribe.store.backlog import backlog, first_opening
from scribe.store.tables import CheckpointRow, MemberRow
from tests.store.rows import NOW, add_entries, add_game, add_mail

HOUR = timedelta(hours=1)


@pytest.fixture
def db(store):
    with store.write() as connection:
        add_game(connection)
        yield connection


def waiting(db, game="zero", at=NOW, **columns):
    inbox.add(db, b"raw", (), at)
    which = inbox.last_id(db)
    assert inbox.save_if_new(db, which, status="waiting", game=game, **columns)
    return which


def test_the_start_of_a_message_can_be_had_without_the_rest(db):
    assert inbox.get_start(db, waiting(db), 2).raw == b"ra"


@pytest.mark.parametrize(
    "other, alone", [("played", True), ("held", True), ("waiting", False), ("new", False)]
)
def test_a_new_message_is_alone_unless_another_is_in_line(db, other, alone):
    inbox.save(db, waiting(db), status=other)
    inbox.add(db, b"raw", (), NOW)
    assert inbox.alone(db, NOW) == (inbox.last_id(db) if alone else None)


def test_a_message_that_was_put_off_is_in_line_from_its_time(db):
    inbox.save(db, waiting(db), status="delayed", not_before=NOW + HOUR)
    inbox.add(db, b"raw", (), NOW)
    assert inbox.alone(db, NOW) and not inbox.alone(db, NOW + HOUR)


def test_a_new_message_is_next_unless_mail_or_a_deadline_came_first(db):
    inbox.add(db, b"raw", (), NOW)
    which = inbox.last_id(db)
    games.save(db, "zero", wake_at=NOW)
    assert inbox.unless_preceded(db, which, "zero") is None
    games.save(db, "zero", wake_at=NOW + HOUR)
    assert inbox.unless_preceded(db, which, "zero") == (which, "zero", NOW, NOW + HOUR, False)
    waiting(db)
    assert inbox.unless_preceded(db, which, "zero") is None


def test_a_transaction_that_fails_leaves_nothing(store):
    with pytest.raises(ZeroDivisionError), store.write() as db:
        add_game(db)
        add_entries(db, 1)
        add_mail(db, "Ann")
        raise ZeroDivisionError
    with store.read() as db:
        assert (games.names(db), list(log.after(db, "zero")), outbox.next_try(db)) == ([], [], None)


def test_a_snapshot_does_not_see_later_writes_or_hold_them_up(store):
    with store.snapshot() as before:
        assert games.names(before) == []
        with store.write() as db:
            add_game(db)
        assert games.names(before) == []
    with store.read() as db:
        assert games.names(db) == ["zero"]


def test_writers_to_one_game_take_turns(store, open_store):
    with store.write() as db:
        add_game(db)

    def count(own):
        for _ in range(20):
            with own.write() as db:
                games.save(db, "zero", revision=games.lock(db, "zero") + 1)

    with ThreadPoolExecutor() as threads:
        list(threads.map(count, [store, store, open_store(store.url), open_store(store.url)]))
    with store.read() as db:
        assert games.get(db, "zero").revision == 81


def test_a_job_has_one_holder_at_a_time(store, open_store):
    other = open_store(store.url)
    with store.exclusive("send") as first, other.exclusive("send") as second:
        assert (first, second) == (True, False)
        with store.exclusive("send") as again, other.exclusive("poll") as different:
            assert (again, different) == (False, True)
    with other.exclusive("send") as later:
        assert later


@pytest.mark.parametrize("game", ["zero", "no such game"])
def test_an_entry_is_neither_written_twice_nor_left_without_its_game(store, game):
    with store.write() as db:
        add_game(db)
        add_entries(db, 1)
    with pytest.raises(IntegrityError), store.write() as db:
        add_entries(db, 1, game=game)


def test_times_keep_their_instant_whatever_their_zone(db):
    tokyo = NOW.astimezone(ZoneInfo("Asia/Tokyo"))
    games.save(db, "zero", wake_at=tokyo)
    add_game(db, "later", wake_at=(NOW + HOUR).astimezone(ZoneInfo("America/Anchorage")))
    assert games.get(db, "zero").wake_at == NOW
    assert games.get(db, "zero").wake_at.utcoffset() == timedelta()
    assert games.due(db, NOW) == ["zero"]
    assert games.next_wake(db, NOW) == NOW + HOUR


def test_a_message_keeps_every_byte(db):
    raw = bytes(range(256)) * 5000
    inbox.add(db, raw, ["a@example.org", "b@example.org"], NOW)
    row = inbox.get(db, *inbox.new(db))
    assert (row.raw, row.envelope, row.received) == (raw, "a@example.org b@example.org", NOW)


def test_mail_is_sorted_once_and_played_in_order_of_arrival(db):
    add_game(db, "other")
    first, second, third = waiting(db), waiting(db), waiting(db, "other")
    assert not inbox.save_if_new(db, first, status="ignored")
    assert inbox.next_waiting(db, NOW, ()).id == first
    assert inbox.next_waiting(db, NOW, {"zero"}).id == third
    inbox.save(db, first, not_before=NOW + HOUR)
    assert inbox.next_waiting(db, NOW, ()).id == second
    inbox.release_delayed(db, NOW)
    assert inbox.next_waiting(db, NOW, ()).id == first


def test_a_deadline_awaits_only_earlier_mail_that_may_count(db):
    waiting(db)
    waiting(db, at=NOW + HOUR, proof="its key")
    assert not inbox.awaits(db, "zero", NOW + HOUR)
    assert inbox.awaits(db, "zero", NOW + 2 * HOUR)
    assert not inbox.awaits(db, "other", NOW + 2 * HOUR)
    inbox.add(db, b"unsorted", (), NOW)
    assert inbox.awaits(db, "other", NOW + HOUR)


def test_crashes_are_counted_and_pardoned_down_to_none(db):
    which = waiting(db)
    assert [inbox.strike(db, which), inbox.strike(db, which)] == [1, 2]
    for _ in range(3):
        inbox.pardon(db, which)
    assert inbox.strike(db, which) == 1


def test_old_mail_loses_its_bytes_unless_it_is_still_to_be_played(db, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_IGNORED", 1)
    rows = {status: waiting(db) for status in ("ignored", "held", "played", "aside", "waiting")}
    for status, which in rows.items():
        inbox.save(db, which, status=status)
    inbox.prune(db, [row.id for row in inbox.stale(db, NOW + HOUR)])
    inbox.drop(db, [row.id for row in inbox.surplus(db)])
    assert [inbox.get(db, which).raw for which in [*rows.values()][1:]] == [b"", b"", *[b"raw"] * 2]
    with pytest.raises(ValueError):
        inbox.get(db, rows["ignored"])


def test_urgent_mail_goes_first_and_games_take_turns(db):
    add_mail(db, "digest 1", "digest 2", urgency=outbox.Urgency.DIGEST.value)
    add_mail(db, "news 1", "news 2")
    add_mail(db, "other news", game="one")
    add_mail(db, "turn", starts_clock=True)
    order = [row.person for row in outbox.most_urgent(db, NOW, 5)]
    assert order == ["turn", "news 1", "other news", "news 2", "digest 1"]


def test_one_games_many_clocks_do_not_keep_another_games_answer_waiting(db):
    answer = outbox.Urgency.ANSWER.value
    add_mail(db, "own answer", urgency=answer)
    add_mail(db, "vote 1", "vote 2", "vote 3", starts_clock=True)
    add_mail(db, "other answer", game="one", urgency=answer)
    order = [row.person for row in outbox.most_urgent(db, NOW, 5)]
    assert order == ["vote 1", "other answer", "vote 2", "vote 3", "own answer"]


def test_the_outbox_gives_its_oldest_first_and_keeps_what_is_deferred(db):
    add_mail(db, "Ann", "Bob", "Cy")
    ann, bob = outbox.due(db, NOW, 2)
    outbox.save(db, ann.id, next_try=NOW + HOUR, error="452 full")
    outbox.save(db, bob.id, status="sent", settled=NOW)
    assert [(row.person, row.raw) for row in outbox.due(db, NOW, 9)] == [("Cy", b"\0\xff")]
    assert outbox.sent_since(db, NOW - HOUR) == [NOW]
    settled = {row.person: row.settled for row in outbox.of_move(db, "zero", 1)}
    assert settled == {"Ann": None, "Bob": NOW, "Cy": None}
    assert outbox.thread_roots(db, "zero", "t")["Bob"].message_id == "<Bob>"


def test_the_backlog_counts_what_waits(db):
    assert (backlog(db, NOW).unplayed, backlog(db, NOW).oldest_unsent) == (0, None)
    waiting(db)
    inbox.save(db, waiting(db), status="aside")
    add_mail(db, "Ann", "Bob")
    found = backlog(db, NOW)
    assert (found.unplayed, found.set_aside, found.held, found.unsent) == (1, 1, 0, 2)
    assert found.oldest_unplayed == found.oldest_unsent == NOW


def test_the_log_is_read_in_order_across_pages_with_secrets_left_out(db):
    assert first_opening(db) is None
    add_entries(db, None, *range(1, log.PAGE + 3))
    assert [row.number for row in log.public(db, "zero")] == list(range(1, log.PAGE + 3))
    assert [row.seq for row in log.back_from(db, "zero", 120)] == list(range(120, 0, -1))
    assert log.numbered(db, "zero", 1).seq == 2
    assert first_opening(db) == NOW


def test_taking_back_erases_no_entry_and_restores_what_was_filed_before(db):
    add_entries(db, 1, 2, 3)
    for seq, key in [(1, "a"), (2, "b"), (3, "a")]:
        log.file(db, [{"game": "zero", "shelf": "s", "key": key, "seq": seq, "data": str(seq)}])
        log.add_checkpoint(db, CheckpointRow(game="zero", seq=seq, table_state="", game_state=""))
    assert list(log.shelf(db, "zero", "s", None, 99).items()) == [("b", "2"), ("a", "3")]
    assert log.shelf(db, "zero", "s", 1, 99) == {"a": "3"}
    log.take_back(db, "zero", kept=2, undone=[3])
    assert [row.undone for row in log.after(db, "zero")] == [False, False, True]
    assert (log.filed(db, "zero", "s", "a", 99), log.last_checkpoint(db, "zero", 99).seq) == (
        "1",
        2,
    )
    assert max(row.seq for row in log.after(db, "zero") if not row.undone) == 2


def test_people_are_found_by_key_and_by_address(db):
    games.add_member(db, MemberRow(game="zero", name="Zoë", key="old", digested_seq=0))
    games.save_members(db, "zero", ["Zoë"], key="new")
    games.set_addresses(db, "zero", dict.fromkeys(["z+a@example.org", "z@example.org"], "z"))
    assert (games.key_holder(db, "old"), games.key_holder(db, "new").name) == (None, "Zoë")
    assert games.played_by(db, "z") == [("zero", False)]


def test_a_mark_is_replaced_and_a_prefix_is_taken_literally(db):
    for name, value in [("a_ one", "1"), ("a_ one", "2"), ("ab two", "3"), ("when", NOW)]:
        marks.put(db, name, value)
    assert marks.starting(db, "a_ ") == {"one": "2"}
    assert marks.moments(db, ["when", "never"]) == {"when": NOW}
