import argparse

import numpy as np

import scripts.train_coach
from scripts.train_coach.chance import fit_chance
from scripts.train_coach.deals import USUAL_RULES
from scripts.train_coach.network import train_network


def main() -> None:
    parser = argparse.ArgumentParser(description=scripts.train_coach.__doc__)
    parser.add_argument("part", choices=("network", "chance"))
    parser.add_argument("name", choices=USUAL_RULES)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.002, 0.0001), help="of learning")
    options = parser.parse_args()
    random = np.random.default_rng()
    if options.part == "network":
        train_network(options.name, options.games, options.rates, options.afresh, random)
    else:
        fit_chance(options.name, options.games, random)


main()
