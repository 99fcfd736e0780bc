from games.rankings.board.best_game import BestGameBoard


class SprintBoard(BestGameBoard):
    def merit(self, game):
        return game.score


SPRINTS = SprintBoard("sprints")
