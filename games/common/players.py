from accounts.models import Player, named
from games.common.errors import NotFoundError
from games.common.reasons import Reason


def account_named(name: str) -> Player:
    player = named(name).filter(is_guest=False, is_active=True).first()
    if player is None:
        raise NotFoundError(Reason.NO_SUCH_PLAYER)
    return player
