from django.apps import AppConfig


class Config(AppConfig):
    name = "siteconfig"
    verbose_name = "Your site"
