"""Seeded random interleavings of a shared table's moves, against the referee of referee.py."""

import json
import random
import re
from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command

from games.common.socket import encode_frame
from games.engine import IllegalMoveError, Rules, State, Table, parse_move
from games.models import Game, Race
from games.play.queries import states
from games.play.schemas.games import game_view
from games.play.services.moves import PendingMove, play_moves
from games.races.queries.races import race_standings
from games.races.queries.tables import layouts
from games.races.schemas.tables import table_view
from tests.decks import EASY
from tests.marks import full, slow
from tests.races.racing import column, look, running
from tests.races.referee import DECK, RANKS, Referee
from tests.races.sharing import deal, replay, table

A_CARD = re.compile(r"\b(10|[A2-9TJQK])([CDHS♣♦♥♠])(?!\w)")


class Players:
    """Each decides on a move and sends it some time later, when its place may have gone. Now and
    then one sends nonsense, or stops. The seed's remainders choose the options, so that any twelve
    seeds in a row have every mix of them."""

    def __init__(self, seed):
        self.seed = seed
        self.chance = chance = random.Random(seed)
        self.draw, self.is_team = (1, 3)[seed % 2], seed % 4 > 1
        self.is_tidy = seed % 10 == 0  # EASY decks in draw 1, with no move to a column, always win
        share_of_easy = 1 if self.is_tidy else chance.choice([0, 0.5, 1])
        self.decks = [
            EASY.split() if chance.random() < share_of_easy else chance.sample(DECK, 52)
            for _ in range(2 + seed % 3)
        ]
        self.referee = Referee(self.decks, self.draw, self.is_team)
        self.seats = range(len(self.decks))
        self.lost_places = 0

    def batches(self):
        """Lists of (seat, seq, move, whether the referee accepted it), until the game is over."""
        referee, chance = self.referee, self.chance
        plans = [self._plan(seat) for seat in self.seats]
        while not referee.is_over:
            batch = []
            for seat in chance.sample(self.seats, chance.randint(1, len(self.seats))):
                (move, was_legal), seq = plans[seat], len(referee.hands[seat].log) + 1
                is_accepted = referee.play(seat, move)
                self.lost_places += was_legal and not is_accepted and not referee.is_over
                batch.append((seat, seq, move, is_accepted))
                plans[seat] = self._plan(seat)
            yield batch

    def _plan(self, seat):
        legal, chance = self.referee.moves(seat), self.chance
        legal = [move for move in legal if move[-1] in "DF" or not self.is_tidy]
        if chance.random() < 0.0005:
            return "R", False
        if not legal or chance.random() < 0.1:
            move = f"{chance.choice(DECK)}>{chance.choice('FFF1234567')}"
            return chance.choices([move, "U", "A"], [8, 1, 1])[0], False
        hand = self.referee.hands[seat]
        in_the_way = hand.waste[-1:] + [up[0] for up in hand.up if up and up[0][0] != "K"]
        weights = [
            30 if move.endswith("F") else 10 if move[:2] in in_the_way else 3 if move == "D" else 1
            for move in legal
        ]
        return chance.choices(legal, weights)[0], True


def cards_in(shown):
    text = shown if isinstance(shown, str) else json.dumps(shown)
    suits = str.maketrans("♣♦♥♠", "CDHS")
    return {rank.replace("10", "T") + suit.translate(suits) for rank, suit in A_CARD.findall(text)}


def sent_home(seat, tops, pile_seats):
    return [
        RANKS[height] + top[1]
        for top, seats in zip(tops, pile_seats, strict=True)
        for height, owner in enumerate(seats)
        if owner == seat
    ]


def engine_follows_the_referee(players):
    referee, rules = players.referee, Rules(players.draw, shared=True)
    games = [State.start(tuple(deck), rules) for deck in players.decks]
    shared = Table.start(len(games), players.is_team)
    for batch in players.batches():
        for seat, _, move, is_accepted in batch:
            if is_accepted:
                shared, games[seat] = shared.play(seat, games[seat], parse_move(move))
            else:
                with pytest.raises(IllegalMoveError):
                    shared.play(seat, games[seat], parse_move(move))
        tops, owners = [pile.top for pile in shared.piles], [[*p.seats] for p in shared.piles]
        assert {"piles": tops, "pile_seats": owners} == referee.shown_piles()
        assert shared.is_over == referee.is_over
        for seat, *_ in batch:
            board, hand = games[seat].board, referee.hands[seat]
            held = [card for down, up in board.tableau for card in (*down, *up)]
            held += [*board.stock, *board.waste]
            assert sorted(held + sent_home(seat, tops, owners)) == sorted(DECK)
            assert shared.awaited[seat] == (hand.awaited if hand.is_playing else set())


@pytest.mark.parametrize("seeds", [slow(range(12)), full(range(12, 120))])
def test_the_engine_keeps_every_card_and_knows_who_is_stuck(seeds):
    endings = set()
    for players in map(Players, seeds):
        engine_follows_the_referee(players)
        hands = players.referee.hands
        is_won = (all if players.is_team else any)(not hand.cards for hand in hands)
        endings.add((players.is_team, is_won))
    assert len(endings) == 4  # in each format, some were won and some ran out of moves


def check_game(game, referee, seat):
    hand = referee.hands[seat]
    assert cards_in(game) <= hand.shown
    assert game["board"] == hand.board()
    assert (game["status"] == "playing") == (hand.is_playing and not referee.is_over)
    assert game["stuck"] == (referee.is_stuck(hand) and not referee.is_over)


def check_table(frame, referee, acknowledged):
    """The decks have the same names, so each part is held to what its own seat has shown."""
    seats, rest = frame["seats"], {key: frame[key] for key in frame.keys() - {"seats"}}
    assert cards_in(rest) <= {card for pile in referee.piles for card, _ in pile}
    tops, owners = frame["piles"], frame["pile_seats"]
    for index, (seat, hand) in enumerate(zip(seats, referee.hands, strict=True)):
        check_game(seat, referee, index)
        home = sent_home(index, tops, owners)
        assert sorted(home + hand.cards) == sorted(DECK)
        assert seat["home"] == len(home)
        assert sorted(home) == sorted(m[:2] for s, m in acknowledged if s == index and "F" in m)
    assert {"piles": tops, "pile_seats": owners} == referee.shown_piles()
    # No place was given twice: each card but an Ace has one of the rank below to itself.
    taken = Counter(move[:2] for _, move in acknowledged if move.endswith("F"))
    assert all(taken[card] <= taken[DECK[DECK.index(card) - 1]] for card in taken if card[0] != "A")


def as_sent(view):
    return json.loads(encode_frame("any", view=view))["view"]


@pytest.mark.parametrize("seeds", [slow([0, 5, 7, 10]), full(range(12, 24))])
def test_the_server_gives_each_place_once_and_shows_no_unseen_card(
    clock, new_api, monkeypatch, seeds
):
    lost_places = 0
    for players in map(Players, seeds):
        deal(monkeypatch, *map(" ".join, players.decks))
        server_follows_the_referee(players, clock, [new_api() for _ in players.seats])
        lost_places += players.lost_places
    assert lost_places >= len(seeds)
    call_command("verify", stdout=StringIO())


def server_follows_the_referee(players, clock, clients):
    referee, chance = players.referee, random.Random(players.seed)
    options = {"format": "team" if players.is_team else "double", "draw": players.draw}
    code, *games = running(clock, *clients, **options)
    rows = [Game.objects.get(public_id=game["id"]) for game in games]
    acknowledged, earlier, old_cache = [], [], {}

    def pending(seat, seq, move):
        return PendingMove(rows[seat].pk, rows[seat].player_id, seq, parse_move(move), True)

    for batch in players.batches():
        if chance.random() < 0.1:  # as in another process, which has missed some moves
            states._remembered, old_cache = old_cache, states._remembered
        outcomes = play_moves([pending(*each[:3]) for each in batch])
        for (seat, seq, move, is_accepted), outcome in zip(batch, outcomes, strict=True):
            assert isinstance(outcome, Exception) != is_accepted, (seat, move, outcome)
            if is_accepted:
                acknowledged.append((seat, move))
                if chance.random() < 0.05:  # a resend
                    [outcome] = play_moves([pending(seat, seq, move)])
                check_game(as_sent(game_view(outcome)), referee, seat)
            else:
                assert cards_in(f"{outcome} {vars(outcome)}") <= referee.hands[seat].shown | {
                    move[:2]
                }

        earlier = layouts([race_standings(Race.objects.get(code=code))], earlier)
        check_table(as_sent(table_view(earlier[0])), referee, acknowledged)
        if chance.random() < 0.1 and not referee.is_over:
            seat = chance.choice(players.seats)
            check_routes(code, clients[seat], games, referee, seat)
            check_table(table(code).json(), referee, acknowledged)

    assert replay(code) == acknowledged
    homes = [52 - len(hand.cards) for hand in referee.hands]
    assert column(look(code), "home") == [(home,) for home in homes]
    if not players.is_team:
        ranks = [(1 + sum(other > home for other in homes),) for home in homes]
        assert column(look(code), "rank") == ranks


def check_routes(code, client, games, referee, seat):
    """All that this player can ask for while the game goes on."""
    check_game(client.game(games[seat]), referee, seat)
    legal = client.get(f"games/{games[seat]['id']}/moves/").json()["moves"]
    assert sorted(legal) == sorted(referee.moves(seat))
    for route in (f"races/{code}/", f"races/{code}/replay/"):
        assert not cards_in(client.get(route).text)
    for game, hand in zip(games, referee.hands, strict=True):
        for route in (f"games/{game['id']}/", f"games/{game['id']}/replay/"):
            assert cards_in(client.get(route).text) <= hand.shown
