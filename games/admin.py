"""Sets up the admin site. Each feature registers its own models, in its admin module."""

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.utils.functional import lazy
from knox.models import AuthToken

from siteconfig.current import site

admin.site.site_header = admin.site.site_title = lazy(lambda: f"{site().name} admin", str)()
admin.site.index_title = "Overview"
admin.site.index_template = "admin/overview.html"
admin.site.disable_action("delete_selected")
# Through these, an operator could act as any player.
admin.site.unregister([AuthToken, EmailAddress])
