import msgspec


def to_json(value: object) -> bytes:
    """A row that was just written may still hold Django's choices, which go as their text."""
    return msgspec.json.encode(value, enc_hook=str)
