"""How far dishonest play moves a puzzle's rating, and how soon honest play corrects one."""

from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.puzzle_ratings.careers import Site, Solver, solves_by_odds
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.ratings import PROVISIONAL_ATTEMPTS, Skill

_PUZZLE, _RATING = "any", 1400
_ESTABLISHED = Skill(_RATING, 60, PROVISIONAL_ATTEMPTS)
_RUNS = 200
# Who they are, whether they are trusted, how many come in a day, and on how many days.
_CROWDS = {
    "1,000 guests, however established": (_ESTABLISHED, False, 1000, 1),
    "1,000 new accounts": (Skill(), True, 1000, 1),
    "One established account": (_ESTABLISHED, True, 1, 1),
    "1,000 of them in a day": (_ESTABLISHED, True, 1000, 1),
    "Ten a day for a week": (_ESTABLISHED, True, 10, 7),
    "Ten a day for a year": (_ESTABLISHED, True, 10, 365),
}
_PLAYERS, _PUZZLES, _DAYS, _PUZZLES_A_DAY = 200, 500, 20, 5  # of the busy site


def print_crowds(rng: Random) -> None:
    print("A puzzle's shift, if all of these solve it, and if all fail it")
    for name, (skill, is_trusted, daily, days) in _CROWDS.items():
        shifts = []
        for solved in (True, False):
            site = Site({_PUZZLE: _RATING}, rng)
            for _ in range(days):
                site.next_day()
                for _ in range(daily):
                    site.attempt(skill, _PUZZLE, solved=solved, is_trusted=is_trusted)
            shifts.append(site.shift_of(_PUZZLE))
        print(f"  {name:34}", *(f"{shift:+5}" for shift in shifts))


def print_correction(rng: Random) -> None:
    volumes = (10, 30, 100, 300)
    print(f"A puzzle's mean error after {volumes} honest attempts, at two a day")
    for wrong_by in (300, 0, -300):
        errors: list[list[int]] = [[] for _ in volumes]
        for _ in range(_RUNS):
            site = Site({_PUZZLE: _RATING + wrong_by}, rng)
            for attempts in range(1, volumes[-1] + 1):
                if attempts % 2:
                    site.next_day()
                rating = site.difficulty_of(_PUZZLE).rating + round(rng.gauss(125, 60))
                solved = solves_by_odds(rating, _RATING, rng)
                skill = _ESTABLISHED._replace(rating=rating)
                site.attempt(skill, _PUZZLE, solved=solved, is_trusted=True)
                if attempts in volumes:
                    errors[volumes.index(attempts)].append(abs(wrong_by + site.shift_of(_PUZZLE)))
        print(f"  first rating wrong by {wrong_by:+4}", *(f"{fmean(e):4.0f}" for e in errors))


def print_busy_site(rng: Random) -> None:
    """First ratings are taken to be true, so any shift is an error."""
    ids = rng.sample(list(catalogue()), min(_PUZZLES, len(catalogue())))
    truth = {id: catalogue()[id].first_rating for id in ids}

    def player(looks_up: float) -> Solver:
        strength = rng.gauss(1300, 250)
        return lambda id: rng.random() < looks_up or solves_by_odds(strength, truth[id], rng)

    print(f"Shifts of {len(ids)} puzzles, once {_PLAYERS} accounts have tried 100 each")
    for cheats, looks_up in ((0, 0), (0.2, 1), (0.2, 0.3)):
        site = Site(truth, rng)
        players = (player(looks_up * (each < cheats * _PLAYERS)) for each in range(_PLAYERS))
        careers = [site.career(each, is_trusted=True) for each in players]
        for _ in range(_DAYS):
            site.next_day()
            for career in careers:
                list(islice(career, _PUZZLES_A_DAY))
        shifts = [site.shift_of(id) for id in ids]
        print(
            f"  {cheats:3.0%} look up {looks_up:4.0%} of the answers: mean {fmean(shifts):+.0f},"
            f" mean size {fmean(map(abs, shifts)):.0f}, largest {max(shifts, key=abs):+}"
        )
