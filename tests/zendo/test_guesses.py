from datetime import timedelta

import pytest

from tests.zendo.games import PAIR, SOLO, gems, graded, judged_in_person

HARD_TO_PROVE = ("an odd number of pips", "an odd number of non-medium pyramids")


def test_a_guess_takes_a_gem(play):
    table = graded(play, game='kind = "zendo"\n[players]\nAnn = {}')
    assert "you have none" in table.refuse("Ann", "guess there is a red pyramid")


def test_a_guess_that_the_board_refutes_costs_nothing_and_troubles_nobody(play):
    table = graded(play)
    outcome = table.send("Ann", "guess there is a small pyramid")
    assert "No. 2 (small blue) would be white, but it is black" in outcome.says
    assert (gems(table)["Ann"], table.state["to_play"], len(outcome.sent)) == (2, "Ann", 1)


def test_a_counterexample_joins_the_board_and_costs_the_gem_and_the_turn(play):
    table = graded(play)
    table.send("Ann", "guess there must be a red cone standing up")
    assert table.state["board"]["3"]["text"].endswith("red flat")
    assert (gems(table)["Ann"], table.state["to_play"]) == (1, "Bob")


def test_a_guess_in_other_words_wins(play):
    table = graded(play)
    outcome = table.send("Ann", "guess doesn't fit my rule if every piece is non-red")
    assert "I read your guess as: there is at least 1 red pyramid." in outcome.says
    assert (table.state["phase"], table.state["winner"]) == ("won", "Ann")


def test_a_bare_number_is_asked_about_at_no_cost_whoever_is_nature(play):
    for table in (graded(play), judged_in_person(play), play(SOLO)):
        assert '"exactly 2" or "at least 2"' in table.refuse("Ann", "guess two reds")
        assert (gems(table)["Ann"], table.state["phase"]) == (2, "playing")


def test_the_program_refuses_a_guess_it_cannot_read_and_offers_near_phrasings(play):
    table = play(SOLO)
    says = table.refuse("Ann", "guess a green one is snuggling up to touch a blue one")
    assert '"a green pyramid touches a blue pyramid"' in says
    assert gems(table)["Ann"] == 2


def test_read_is_free_private_and_open_to_anyone(play):
    table = graded(play)
    outcome = table.send("Bob", "read no two pieces are the same color")
    assert "there is no pyramid that is the same colour as another pyramid" in outcome.says
    assert len(outcome.sent) == 1
    assert 'I don\'t know "rosy"' in table.refuse("Sam", "read it is rosy")


def test_nature_can_translate_a_guess_for_the_program_to_judge(play):
    table = graded(play)
    assert "it is rosy" in table.send("Ann", "guess it is rosy").to("Sam").text
    assert (table.state["phase"], gems(table)["Ann"]) == ("awaiting nature", 2)
    table.send("Sam", "nature translate there is a red pyramid")
    assert table.state["winner"] == "Ann"


def test_citing_the_board_gives_back_the_gem_and_the_turn(play):
    table = graded(play)
    table.send("Ann", "guess it is dainty")
    assert "Nos. 1 to 2" in table.refuse("Sam", "nature cite 3")
    assert "Take your turn" in table.send("Sam", "nature cite 2").to("Ann").text
    assert gems(table)["Ann"] == 2


def test_natures_counterexample_must_have_its_true_stone_and_be_new(play):
    table = graded(play)
    table.send("Ann", "guess it is rosy")
    assert "is white" in table.refuse("Sam", "nature refute large red black")
    assert "nature cite 1" in table.refuse("Sam", "nature refute small red white")
    table.send("Sam", "nature refute large red, small black")
    assert table.state["board"]["3"]["text"] == "large red, small black"
    assert (gems(table)["Ann"], table.state["to_play"]) == (1, "Bob")


def test_a_silent_nature_hands_an_unread_guess_back(play):
    table = graded(play)
    table.send("Ann", "guess it is rosy")
    table.wait(days=8)
    assert (table.state["phase"], table.state["to_play"], gems(table)["Ann"]) == (
        "playing",
        "Ann",
        2,
    )


def test_the_board_is_checked_first_even_when_nature_judges_in_person(play):
    table = judged_in_person(play)
    table.send("Ann", "guess there is a blue pyramid")
    assert table.state["phase"] == "playing"
    table.send("Ann", "guess there is a red pyramid")
    assert "not refuted" in table.refuse("Sam", "nature refute large red white")
    assert "Add its stone" in table.refuse("Sam", "nature refute large red")
    table.send("Sam", "nature refute large red black")
    assert gems(table)["Ann"] == 1


def test_a_nature_who_judges_in_person_is_reminded_and_never_deemed(play):
    table = judged_in_person(play)
    table.send("Ann", "grade large green")
    reminders = [mail for mail in table.wait(days=15) if mail.to.startswith("sam")]
    assert any("Grade Ann's arrangement" in mail.text for mail in reminders)
    assert table.state["phase"] == "awaiting nature"


def test_a_proof_that_runs_out_of_budget_asks_nature_and_awards_nothing(play):
    table = play(PAIR)
    table.send("Sam", f"nature rule {HARD_TO_PROVE[0]}\nnature begin\nnature set proof_budget 5")
    asked = table.send("Ann", f"guess {HARD_TO_PROVE[1]}").to("Sam")
    assert "Nature must judge" in asked.text
    assert (table.state["phase"], table.state["winner"]) == ("awaiting nature", None)
    table.send("Sam", "nature concede")
    assert table.state["winner"] == "Ann"


def test_a_wrapped_arrangement_and_a_sign_off_are_read_rightly(play):
    table = graded(play)
    table.send("Ann", "grade small red,\nlarge\nblack\nThanks, Ann")
    assert table.state["board"]["3"]["text"] == "small red, large black"


def test_a_guess_as_deep_as_the_reader_allows_is_judged_and_recorded(play):
    table = graded(play, game=PAIR + "[settings]\nmax_pyramids = 4")
    table.send("Ann", "guess there is a red or there is a blue" + " on blue" * 35)
    assert table.state["winner"] == "Ann"


def test_a_sign_off_under_a_guess_is_no_part_of_it(play):
    table = graded(play)
    table.send("Ann", "guess there is a red pyramid\nThanks, Ann")
    assert table.state["winner"] == "Ann"


VERDICTS = ["nature concede", "nature cite 1", "nature refute large green white", "That's it!"]
CHANGES = ["guess it is spiky", "withdraw guess\nguess it is spiky"]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("verdict", VERDICTS)
def test_a_verdict_in_answer_to_the_old_guess_is_offered_with_the_new(play, verdict, change):
    table = judged_in_person(play)
    old = table.send("Ann", "guess it is floral").to("Sam")
    table.wait(minutes=5)
    table.send("Ann", change)
    asked = table.reply("Sam", old, verdict).to("Sam")
    assert "now guesses “it is spiky”" in " ".join(asked.text.split())
    assert table.state["awaiting"] == "guess"
    assert table.reply("Sam", asked, "do it").accepted and table.state["awaiting"] != "guess"


def test_a_verdict_written_before_the_guess_was_reworded_wins_nothing(play):
    table = judged_in_person(play)
    table.send("Ann", "guess it is floral")
    written = table.now
    table.wait(minutes=5)
    new = table.send("Ann", "guess it is spiky").to("Sam")
    assert "spiky" in table.refuse("Sam", "nature concede", at=written)
    assert table.reply("Sam", new, "nature concede").accepted and table.state["winner"] == "Ann"


def test_a_verdict_written_between_a_withdrawal_and_the_next_guess_wins_nothing(play):
    table = judged_in_person(play)
    table.send("Ann", "guess it is floral\nwithdraw guess")
    written = table.now
    table.wait(minutes=5)
    table.send("Ann", "guess it is spiky")
    assert "spiky" in table.refuse("Sam", "nature concede", at=written)


def test_a_nature_whose_clock_is_slow_can_accept_the_offer(play):
    table = judged_in_person(play)
    table.send("Ann", "guess it is floral\nguess it is spiky")
    slow = table.now - timedelta(hours=1)
    asked = table.attempt("Sam", "nature concede", at=slow).to("Sam")
    assert not table.state["winner"]
    assert table.reply("Sam", asked, "do it", at=slow).accepted and table.state["winner"] == "Ann"
