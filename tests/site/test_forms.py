"""Only Django parses a body, on a request's thread. Twisted would do it on the event loop."""

import httpx

from tests.server import HTTP, PASSWORD, Visitor

MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}


def test_a_multipart_body_reaches_the_site_unparsed(server):
    """Twisted's parser, if it ran, would refuse this itself with a 400."""
    body = b"no part at all"
    response = httpx.post(f"{server.url}/api/v1/games/", content=body, headers=MULTIPART, **HTTP)
    assert response.status_code == 401


def test_a_multipart_form_still_works(server):
    visitor = Visitor(server)
    fields = {"username": "in-parts", "password1": PASSWORD}
    fields["csrfmiddlewaretoken"] = visitor.cookies["klondike_csrf"]
    parts = {name: (None, value) for name, value in fields.items()}
    assert visitor.post("/accounts/signup/", files=parts).is_redirect
