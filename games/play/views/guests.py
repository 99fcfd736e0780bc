from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.services import create_guest
from accounts.sessions import log_in_guest
from games.common.errors import TooManyError, refusal_for
from games.play.services.guests import cleared_guest_in, new_guests, remember_guest


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """A page's script calls this just before its first game, so a bare page view stores nothing."""
    if not request.user.is_authenticated:
        try:
            new_guests.spend(request.META.get("REMOTE_ADDR"))
        except TooManyError as error:
            status, code, message, _ = refusal_for(error)
            wait = {"Retry-After": str(error.retry_after)}
            return JsonResponse({"code": code, "message": message}, status=status, headers=wait)
        guest = create_guest()
        if cleared := cleared_guest_in(request.session):
            remember_guest(cleared, guest)
        log_in_guest(request, guest)
    return HttpResponse(status=204)
