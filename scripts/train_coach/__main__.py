import argparse

import numpy as np

import scripts.train_coach
from scripts.train_coach.chance import fit_chance
from scripts.train_coach.deals import OPTIONS, USUAL_RULES
from scripts.train_coach.network import train_network


def main() -> None:
    parser = argparse.ArgumentParser(description=scripts.train_coach.__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    network, chance = parts.add_parser("network"), parts.add_parser("chance")
    network.add_argument("name", choices=USUAL_RULES)
    network.add_argument("--games", type=int, default=500_000)
    network.add_argument("--afresh", action="store_true", help="start from random weights")
    network.add_argument("--rates", type=float, nargs=2, default=(0.002, 0.0001))
    chance.add_argument("name", choices=OPTIONS)
    chance.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    random = np.random.default_rng()
    if options.part == "network":
        train_network(options.name, options.games, options.rates, options.afresh, random)
    else:
        fit_chance(options.name, options.games, random)


main()
