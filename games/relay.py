"""Release 0.1.0's names for the link between processes, which is now games/bridge.py."""

from collections.abc import Callable, Collection

from games.bridge import EVERYTHING, Bridge, Layer, logger

__all__ = ["EVERYTHING", "Relay", "logger"]


class Relay(Bridge):
    def __init__(self, url: str, channel: str, deliver: Callable[[Collection[str]], None]) -> None:
        super().__init__(Layer(url, channel), deliver)
        self.start()
