from django.db.models import Q, QuerySet

from accounts.models import Player
from games.clubs.queries import members_of, membership_in
from games.common.errors import UnauthorizedError
from games.models import Relation
from games.overview.reasons import OverviewReason


def group_for(viewer: Player | None, club: str, following: bool) -> QuerySet[Player] | None:
    """The players to rank a board among, or None for all. The viewer is always one of them."""
    group = members_of(membership_in(club, viewer).club_id) if club else None
    if not following:
        return group
    if viewer is None:
        raise UnauthorizedError(OverviewReason.LOG_IN_TO_FOLLOW)
    followed = viewer.relations.filter(kind=Relation.Kind.FOLLOW).values("other")
    among = Player.objects.all() if group is None else group
    return among.filter(Q(pk__in=followed) | Q(pk=viewer.pk))
