from django.urls import path, re_path

from siteconfig import views
from siteconfig.models import Page

urlpatterns = [
    re_path(rf"^(?P<kind>{'|'.join(Page.Kind)})/$", views.page, name="own_page"),
    path("logo/<slug:digest>-<int:size>.png", views.logo, name="logo"),
]
