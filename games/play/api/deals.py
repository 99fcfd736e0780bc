from rest_framework.request import Request
from rest_framework.response import Response

from games.common.api.callers import rate_key
from games.common.api.public import PublicView
from games.common.api.schema import route
from games.common.rates import Rate
from games.common.reading import read
from games.play.reasons import GameReason
from games.play.schemas.deals import SharedDealView, shared_deal_view
from games.play.schemas.requests import DealRequest, chosen_deal

conversions = Rate("conversions", 600, 600, GameReason.MANY_CONVERSIONS)


class Deals(PublicView):
    @route("convert_deal", {200: SharedDealView}, (429,), body=DealRequest)
    def post(self, request: Request) -> Response:
        """A deal's link, and its cards in each format. It stores nothing."""
        conversions.spend(rate_key(request))
        asked = read(request.data, DealRequest)
        deal = chosen_deal(asked.number, asked.numbering, asked.deck)
        assert deal is not None
        return Response(shared_deal_view(deal, asked.rules, request.build_absolute_uri("/")))
