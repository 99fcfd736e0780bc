from allauth.socialaccount import views as social
from django.urls import include, path, re_path

from accounts import applications, languages, openid, passwords, views

_PROVIDER = "accounts/oidc/<slug:provider_id>/login/"

urlpatterns = [
    path("preferences/", views.change_preferences),
    path("language/", languages.choose, name="language"),
    path("accounts/", views.account, name="account"),
    path("accounts/name/", views.change_name, name="change_name"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("accounts/invitation/<slug:code>/", views.accept_invitation, name="invitation"),
    path("accounts/signup/sent/", applications.applied, name="applied"),
    path("accounts/signup/<slug:key>/", applications.finish, name="finish_signup"),
    path("accounts/oidc/renew/", openid.renew, name="renew_access"),
    # allauth looks these up by name.
    path(_PROVIDER, openid.start, name="openid_connect_login"),
    path(f"{_PROVIDER}callback/", openid.callback, name="openid_connect_callback"),
    path("accounts/oidc/name/", openid.choose_name, name="socialaccount_signup"),
    path("accounts/oidc/cancelled/", social.login_cancelled, name="socialaccount_login_cancelled"),
    path("accounts/oidc/", social.connections, name="socialaccount_connections"),
    # These shadow allauth's routes, whose names still reverse to the same paths.
    path("accounts/signup/", applications.SignUpView.as_view()),
    path("accounts/email/", views.change_email),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view()),
    path("accounts/password/change/", passwords.ChangeView.as_view()),
    path("accounts/password/set/", passwords.SetView.as_view()),
    path("accounts/password/reset/", passwords.AskForResetView.as_view()),
    path("accounts/password/reset/done/", passwords.reset_is_sent),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        passwords.ResetView.as_view(),
    ),
    path("accounts/", include("allauth.account.urls")),
]
