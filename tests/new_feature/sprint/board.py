from games.rankings.board import BestGameBoard


class SprintBoard(BestGameBoard):
    def merit(self, game):
        return game.score


SPRINTS = SprintBoard("sprints")
