from django.shortcuts import render

from games.common.pages import page
from games.models import Game


@page
def home(request):
    count = Game.objects.filter(kind="sprint").count()
    return render(request, "sprint/home.html", {"count": count, "section": "improve"})
