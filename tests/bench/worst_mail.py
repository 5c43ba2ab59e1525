"""The costliest messages that the limits allow, each with the game that Bob sends it to."""

from dataclasses import dataclass

from scribe.desk.record.names import MOST_PEOPLE
from scribe.mail.limits import Limits
from tests.bench.costs import TEATIME

LIMITS = Limits()
THREE = 'kind = "nomic"\n[settings]\n"15.maximum" = 1000\n[players]\nAnn = {}\nBob = {}\nCy = {}\n'
CROWD = THREE + "".join(f"Player{number} = {{}}\n" for number in range(MOST_PEOPLE - 4))
ZENDO = (
    'kind = "zendo"\nnature = "program"\n[settings]\nturns = false\nmoves_per_day = 100\n'
    "[players]\nAnn = {}\nBob = { gems = 99 }\n"
)

HOOKS = "on_ready on_win_check on_first_instant on_second_instant on_setup on_game_end"
BURN = "def burn():\n    for number in range(4_500_000):\n        number % 7\n"
TRIAL = f"try mechanism\n{BURN}" + "".join(f"def {h}(game):\n    burn()\n" for h in HOOKS.split())
CLAUSE = "if the proposer has more than {} points the proposer gains {} points for each Yeah vote"
SLOW_ENGLISH = [
    "\n".join(
        f"When a proposal is adopted, {CLAUSE.format(text, n)} and {CLAUSE.format(n, text)}."
        for n in range(2, 10)
    )
    for text in range(10, 110)
]
GUESSES = [
    f"at least {few} {colour} pieces touch a blue piece or at most {many} small pieces are red"
    for few in range(1, 6)
    for many in range(1, 6)
    for colour in ("red", "green", "yellow", "blue")
]
LONG_RULE = "The wise Scribe shall take tea at four, as is right.\n" * 370
TWENTY = [f"Player{number}" for number in range(17)] + ["Ann", "Cy", "Bob"]
ROOMFUL = THREE + "".join(f"{name} = {{}}\n" for name in TWENTY[:-3])
NAY_TO_ALL = f"vote {', '.join(map(str, range(1, 201)))} Nay"
SHOWER = (
    "scribe mechanism 19\ndef do_shower(game, player, words):\n"
    "    for _ in range(1000):\n        game.score(player, 1)\nend"
)
BALLOTS = "well yes, I think, so no, maybe 1, but nay,\n"


@dataclass(frozen=True)
class Worst:
    text: str
    game: str = THREE
    html: bool = False
    attached: int = 0
    """The bytes of a file that goes with it."""
    copies: int = 1
    after: tuple[tuple[str, str], ...] = (("Ann", TEATIME),)
    """Who has sent what to that game before."""


WORST = {
    "200 trials of slow code": Worst("".join(f"{TRIAL}# {n}\nend\n" for n in range(200))),
    "100 proposals in slow English": Worst(
        "".join(f"float propose Bounty\n{text}\nend\n" for text in SLOW_ENGLISH)
    ),
    "100 trials of slow English": Worst(
        "".join(f"try effect\n{text}\nend\n" for text in SLOW_ENGLISH)
    ),
    "24 KB of clauses that might be ballots": Worst(BALLOTS * 550),
    "200 KB of such clauses": Worst(BALLOTS * (LIMITS.own_characters // len(BALLOTS))),
    "100 Zendo guesses": Worst("".join(f"guess {guess}\n" for guess in GUESSES), ZENDO),
    "200,000 HTML tags": Worst("<div><b>yes</b></div>\n" * (LIMITS.html_tags // 4), html=True),
    "50,000 quoted lines": Worst(
        "status\n" + "> On Monday, Ann wrote: so be it\n" * (LIMITS.lines - 2)
    ),
    "a file that fills 25 MiB": Worst("status", attached=int(LIMITS.message_bytes * 0.72)),
    "100 messages of 16,000 HTML tags": Worst("<b>x</b>\n" * 8000, html=True, copies=100),
    "8 messages of 10 MB": Worst("status\n" + f"> {'x' * 500}\n" * 19_000, copies=8),
    "1,000 look-ups, each in a message": Worst("status", copies=1000),
    "199 proposals": Worst(f"float {TEATIME}\n" * 199),
    "9 long proposals among 600 people": Worst(f"float propose Tea\n{LONG_RULE}end\n" * 9, CROWD),
    "a bill of 180 KB among 600 people": Worst(
        "bill Teas\n" + f"propose Tea\n{LONG_RULE}end\n" * 9 + "end bill",
        CROWD,
        after=(("Sam", "scribe set 4.bills yes"), ("Ann", "pass")),
    ),
    "a ballot that closes 200 votes among 20 players": Worst(
        NAY_TO_ALL,
        ROOMFUL,
        after=(*[("Ann", f"float {TEATIME}\n" * 50)] * 4, *((n, NAY_TO_ALL) for n in TWENTY[:-1])),
    ),
    "200 commands of 1,000 effects": Worst("shower\n" * 200, after=(("Sam", SHOWER),)),
}
