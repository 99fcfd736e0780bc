"""Keeps release 0.1.0's other names for `via_api` working."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def via_api_was(old: str) -> Callable[[T], T]:
    """Lets a function or a class still take the old keyword, and a class have the old attribute."""

    def decorate(target: Any) -> Any:
        if isinstance(target, type):
            alias = property(
                lambda self: self.via_api, lambda self, to: setattr(self, "via_api", to)
            )
            setattr(target, old, alias)
            constructor = "__new__" if issubclass(target, tuple) else "__init__"
            setattr(target, constructor, decorate(getattr(target, constructor)))
            return target

        @wraps(target)
        def call(*args: Any, **kwargs: Any) -> Any:
            if old in kwargs:
                kwargs["via_api"] = kwargs.pop(old)
            return target(*args, **kwargs)

        return call

    return decorate
