"""A player's second try at their own mistakes."""

from games.coach.rules import light_exercise_at
from games.coach.services.advice import questions
from games.coach.services.analysis import PoolJudge
from games.engine import Move
from games.models import Mistake
from games.models.solved import read_line
from games.play.queries.long_logs import run_on_log
from games.play.queries.states import replaying
from games.solver.coach.judging.practice import Exercise, Mark, mark


def exercise_for(mistake: Mistake) -> Exercise:
    game = mistake.analysis.game
    with replaying(game):
        return run_on_log(game, light_exercise_at, mistake.seq)


def answer(mistake: Mistake, moves: list[Move]) -> Mark:
    questions.spend(mistake.analysis.game.player_id)
    plan, judge = read_line(mistake.plan), PoolJudge(in_background=False)
    result = mark(exercise_for(mistake), moves, plan, mistake.loss, judge)
    if result is Mark.RIGHT:
        Mistake.objects.filter(pk=mistake.pk).update(is_solved=True)
    return result
