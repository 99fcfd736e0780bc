from accounts.models import Player, named
from games.common.errors import first_or_404
from games.common.reasons import Reason


def account_named(name: str) -> Player:
    return first_or_404(named(name).filter(is_guest=False, is_active=True), Reason.NO_SUCH_PLAYER)
