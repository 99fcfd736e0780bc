from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import rate_key
from games.api.public import PublicView
from games.api.schema import route
from games.messages.games import DealRequest, chosen_deal
from games.messages.reading import read
from games.protocol.deals import SharedDealView, shared_deal_view
from games.rates import conversions


class Deals(PublicView):
    @route("convert_deal", {200: SharedDealView}, (429,), body=DealRequest)
    def post(self, request: Request) -> Response:
        """A deal's link, and its cards in each format. It stores nothing."""
        conversions.spend(rate_key(request))
        asked = read(request.data, DealRequest)
        deal = chosen_deal(asked)
        assert deal is not None
        return Response(shared_deal_view(deal, asked.rules, request.build_absolute_uri("/")))
