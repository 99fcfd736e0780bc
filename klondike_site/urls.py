from allauth.account.decorators import secure_admin_login
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerSplitView

from klondike_site import api_schema, catalogs, views

# The admin's own login form would be a way round the limit on failed logins.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

_with_own_styles = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})
_api_browser = SpectacularSwaggerSplitView.as_view(template_name="api_docs.html")

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("siteconfig.urls")),
    path("api/schema/", api_schema.schema, name="schema"),
    path("api/docs/", _with_own_styles(_api_browser), name="api_docs"),
    # The admin's own page for this would cut off the operator's table.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("manifest.json", views.manifest, name="manifest"),
    path("jsi18n/<slug:language>/<slug:digest>.js", catalogs.catalog, name="js_catalog"),
    path("healthz", views.health),
    path("metrics", views.metrics),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
