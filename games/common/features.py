"""Finds what the features declare. A feature is a package in games/ that INSTALLED_APPS lists."""

from importlib import import_module
from types import ModuleType
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def feature_modules(name: str) -> list[ModuleType]:
    """Imports the module of that name from each feature that has one, the top feature first."""
    return [
        import_module(f"{app.name}.{name}")
        for app in apps.get_app_configs()
        if app.name.startswith("games.") and app.module and module_has_submodule(app.module, name)
    ]


def declared(module: str, name: str) -> list[Any]:
    """Joins the lists called `name` in the features' modules called `module`."""
    return [item for each in feature_modules(module) for item in getattr(each, name, ())]
