"""One exchange with the API, as it is recorded and as it is made again."""

import json
import time

import httpx

from tests.server import HTTP

_MOST_ASKS = 300


def token_of(name):
    return f"the-token-of-{name}"


def make(server, exchange):
    """The status and body of a request, or a socket's first frame and its answers. After a 202 it
    asks again, as every release's docs say to."""
    caller = exchange["as"]
    headers = {"Authorization": f"Token {token_of(caller)}"} if caller else {}
    method, path = exchange["request"].split()
    if method == "SOCKET":
        with server.socket(path, headers) as socket:
            frames = [socket.receive()]
            for frame in exchange["body"] or []:
                socket.connection.send(json.dumps(frame))
                frames.append(socket.receive())
        return {"frames": frames}
    url, body = f"{server.url}/api/v1/{path}", exchange["body"]
    for _ in range(_MOST_ASKS):
        response = httpx.request(method, url, headers=headers, json=body, **HTTP)
        if (method, response.status_code) != ("GET", 202):
            break
        time.sleep(0.2)
    text = response.text.replace(server.url, "")  # the port differs from run to run
    return {"status": response.status_code, "body": json.loads(text or "null")}
