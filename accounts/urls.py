from django.urls import include, path, re_path

from accounts import passwords, views

urlpatterns = [
    path("preferences/", views.change_preferences),
    path("accounts/", views.account, name="account"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    # These five stand in front of allauth's own, whose names lead to the same paths.
    path("accounts/email/", views.change_email),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view()),
    path("accounts/password/change/", passwords.ChangeView.as_view()),
    path("accounts/password/reset/", passwords.AskForResetView.as_view()),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        passwords.ResetView.as_view(),
    ),
    path("accounts/", include("allauth.account.urls")),
]
