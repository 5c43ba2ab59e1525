import pytest

from tests.table import letter


def test_a_refusal_stops_the_lines_after_it_and_those_before_it_stand(table):
    outcome = table.attempt("Ann", "exchange\nvote 9 Yeah\npass")
    assert [command["ok"] for command in outcome.commands] == [True, False]
    assert (table.state["players"]["Ann"]["points"], table.state["to_play"]) == (1, "Ann")
    assert "Not tried" in outcome.to("Ann").text


def test_prose_is_answered_and_does_nothing(table):
    outcome = table.attempt("Ann", "Lovely weather for it.")
    assert outcome.commands == []
    assert "Lovely weather" in outcome.to("Ann").text


def test_a_mistyped_command_gets_a_suggestion(table):
    assert "`pass`" in table.refuse("Ann", "psas")
    assert "`scribe pause`" in table.refuse("Sam", "scribe puase")
    assert "`scribe pause`" in table.refuse("Sam", "pause")
    assert table.state["to_play"] == "Ann"


def test_a_signature_that_looks_like_a_slip_stops_nothing(table):
    assert len(table.send("Ann", "Jack\npass").commands) == 1


def test_a_mistyped_name_gets_a_suggestion(table):
    assert "Did you mean Ann?" in table.refuse("Sam", "scribe as Anne pass")


def test_a_command_may_stand_in_the_subject_of_an_empty_message(table):
    table.send("Ann", "", subject="[zero] pass")
    assert table.state["to_play"] == "Bob"


def test_an_empty_reply_does_not_replay_the_command_in_its_subject(table):
    assert table.attempt("Ann", "", subject="Re: [zero] pass").commands == []


def test_a_preview_reads_on_and_changes_nothing(table):
    log = table.log
    outcome = table.send("Ann", "Preview:\npropose Tea\nThe wise Scribe takes tea.\nend\nstatus")
    assert table.state["proposals"] == {}
    assert table.log == log
    assert [mail.to for mail in outcome.sent] == ["ann@example.org"]


def test_a_preview_says_what_would_be_refused(table):
    assert "Ann" in table.refuse("Bob", "preview\npass")


def test_a_preview_of_the_last_vote_reveals_no_tally(voting):
    for name in ("Ann", "Bob", "Cy"):
        voting.send(name, "vote 1 Zucchini")
    text = voting.attempt("Di", "preview\nvote 1 Yeah\nstatus\nlog").to("Di").text
    assert "Zucchini" not in text
    assert "rejected" not in text
    assert voting.state["proposals"]["1"]["status"] == "open"


def test_a_previewed_override_is_not_announced(table):
    assert len(table.send("Sam", "preview\nscribe pause\nscribe give Ann Fish").sent) == 1
    table.send("Ann", "pass")


def test_help_shows_the_referees_commands_to_the_referee_alone(table):
    assert "scribe undo" in table.send("Sam", "help").to("Sam").text
    assert "scribe undo" not in table.send("Ann", "help").to("Ann").text


@pytest.mark.parametrize("asked", ["vote", "undo", "scribe hand over", "as", "exchange"])
def test_help_explains_one_command(table, asked):
    assert "For example" in table.send("Ann", f"help {asked}").to("Ann").text


def test_help_on_a_slip_suggests_the_command(table):
    assert "`help vote`" in table.refuse("Ann", "help voet")


def test_the_log_shows_as_many_entries_as_asked(table):
    table.send("Ann", "pass")
    text = table.send("Bob", "log 1").to("Bob").text
    assert table.log[-1] in text
    assert table.log[0] not in text


def test_commands_past_the_limit_are_refused(play, four):
    table = play(four, commands_per_message=2)
    assert "2 commands" in table.refuse("Ann", "status\nstatus\npass")


def test_a_message_delivered_twice_counts_once(table):
    raw = letter("ann@example.org", "exchange", to="scribe+zero@example.org", subject="Go")
    assert table.deliver(raw).accepted
    assert table.deliver(b"Received: by another route\n" + raw).sent == []
    assert table.state["players"]["Ann"]["points"] == 1


def test_the_same_words_in_a_new_message_count_again(table):
    table.send("Ann", "pass")
    for name in ("Bob", "Cy", "Di", "Ann"):
        table.send(name, "pass")
    assert table.state["turn"] == 6


def test_a_responder_with_no_telltale_headers_is_soon_left_unanswered(table):
    answers = [len(table.attempt("Bob", "Thank you for your mail.").sent) for _ in range(9)]
    assert answers[0] == 1
    assert answers[-3:] == [0, 0, 0]
    assert table.send("Bob", "status").sent


def test_mail_over_the_hourly_limit_waits_its_turn_and_holds_up_nobody_else(play, four):
    table = play(four, per_sender_per_hour=2)
    table.send("Ann", "status")
    table.send("Ann", "status")
    assert table.attempt("Ann", "pass").commands == []
    table.send("Bob", "status")
    table.wait(minutes=61)
    table.rehearsal.settle()
    assert table.state["to_play"] == "Bob"


def test_a_move_from_the_terminal_says_so_in_the_log(table):
    receipt, words = table.desk.type_in("zero", "ann", "pass")
    assert receipt.fruitful
    assert "pass" in words
    assert "terminal" in table.log[-1]


@pytest.mark.parametrize("text", ["I vote Nay on\nproposal 1.", "I vote\nNay on 1", "vote 1\nNay"])
def test_a_wrapped_vote_keeps_a_last_line_that_is_a_command_too(voting, text):
    assert voting.send("Bob", text).says == "Your vote on Proposal 1 is Nay."


def test_the_next_command_is_not_taken_for_a_votes_missing_word(voting):
    voting.refuse("Bob", "vote 1\nstatus")


def test_a_gateways_tag_does_not_hide_a_command_in_the_subject(table):
    table.send("Ann", "", subject="[EXTERNAL] [zero] pass")
    assert table.state["to_play"] == "Bob"


def test_the_referees_word_does_no_harm_before_a_command_that_only_reads(table):
    assert "scribe undo" in table.send("Sam", "scribe help").to("Sam").text


def test_a_referee_who_forgets_their_word_is_reminded_of_it(table):
    assert "`scribe announce No play" in table.refuse("Sam", "announce No play on Friday or after")


def test_a_look_up_that_is_sent_many_times_is_answered_once_and_the_rest_counted(table):
    outcome = table.send("Ann", "rule 3\n" * 50 + "pass")
    text = outcome.to("Ann").text
    assert len(outcome.commands) == 51
    assert text.count("“rule 3”") == 2
    assert "48 more lines asked for the same again." in text
    assert "“pass”" in text
