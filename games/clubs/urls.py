from django.urls import path

from games.clubs import api, views

page_routes = [
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/<slug:slug>/join/<slug:invite>/", views.invite, name="club_invite"),
    path("clubs/<slug:slug>/members/", views.members, name="club_members"),
    path("clubs/<slug:slug>/settings/", views.club_settings, name="club_settings"),
]
api_routes = [
    path("clubs/", api.Clubs.as_view()),
    path("clubs/<slug:slug>/", api.OneClub.as_view()),
    path("clubs/<slug:slug>/join/", api.Join.as_view()),
    path("clubs/<slug:slug>/leave/", api.Leave.as_view()),
    path("clubs/<slug:slug>/invite/", api.Invite.as_view()),
    path("clubs/<slug:slug>/members/", api.Members.as_view()),
    path("clubs/<slug:slug>/members/<str:name>/", api.Member.as_view()),
]
