"""The form for reporting a result whose replay is still secret, as on today's board."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from games.common.errors import ForbiddenError, NotFoundError, TooManyError
from games.common.pages import viewer_of
from games.moderation.services import reports
from games.play.queries.games import listed_game


class NoteField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line break as one character, and sends it as two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    note = NoteField(
        label=gettext_lazy("What looks wrong?"), max_length=500, widget=forms.Textarea({"rows": 4})
    )


@never_cache
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer is None or viewer.is_guest:
        messages.info(request, gettext("You need an account to report a game."))
        return redirect_to_login(request.get_full_path())
    try:
        game = listed_game(viewer, game_id)
    except NotFoundError:
        raise Http404 from None
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            reports.report(game, viewer, form.cleaned_data["note"])
        except (ForbiddenError, TooManyError) as error:
            form.add_error("note", error.words(gettext))
        else:
            return redirect("report", game_id)
    is_sent = not form.is_bound and game.flags.filter(reporter=viewer, is_open=True).exists()
    context = {"game": game, "form": form, "is_sent": is_sent}
    return render(request, "moderation/report.html", context)
