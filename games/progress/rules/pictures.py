from django.templatetags.static import static


def picture_url(symbol: str) -> str:
    """For an SVG `<use href>`."""
    return f"{static('img/trophies.svg')}#{symbol}"
