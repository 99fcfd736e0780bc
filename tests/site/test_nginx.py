"""deploy/nginx.conf, with only its ports and certificate changed."""

import json
import re
import ssl
import subprocess
from socket import create_connection

import httpx
import pytest
from websockets.sync.client import connect

from tests.backends import free_port, need, program, wait_until
from tests.server import NO_SOLVER, PATIENCE, ROOT, Server

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxy(tmp_path):
    """The site's public address, a TLS context that trusts its certificate, and its server."""
    need(program("nginx") and program("openssl"), "Install nginx and openssl to test the proxy.")
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *certify.split(), *names.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    port = free_port()
    url = f"https://127.0.0.1:{port}"
    env = {"KLONDIKE_PUBLIC_URL": url, "KLONDIKE_PROXIES": "127.0.0.1", **NO_SOLVER}
    server = Server(tmp_path / "data", **env)
    with server.running():
        site = (
            (ROOT / "deploy/nginx.conf")
            .read_text()
            .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
            .replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace("/etc/ssl/klondike", str(tmp_path))
            .replace("/var/log/nginx", str(tmp_path))
            .replace("/var/cache", str(tmp_path))
            .replace("http://127.0.0.1:8000", server.url)
        )
        paths = "".join(f"{name}_temp_path {tmp_path}; " for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; "  # a worker could not write here
            f"events {{}} http {{ access_log default.log; error_log error.log; {paths}\n{site} }}"
        )
        flags = ["-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen([program("nginx"), *flags]) as nginx:
            try:
                yield url, ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), server
            finally:
                nginx.terminate()


@pytest.mark.slow
def test_a_browser_plays_through_nginx(proxy, tmp_path):
    url, trust, _ = proxy
    with httpx.Client(base_url=url, verify=trust, timeout=PATIENCE) as browser:
        home = wait_until(lambda: browser.get("/"), httpx.ConnectError)
        assert home.status_code == 200
        assert "Strict-Transport-Security" in home.headers
        script = re.search(r'src="(/static/[^"]+\.js)"', home.text)[1]
        first, second = (browser.get(script).raise_for_status().text for _ in range(2))
        assert "import" in first == second
        assert len(list((tmp_path / "klondike-nginx").iterdir())) == 1

        def post(path):
            headers = {"X-CSRFToken": browser.cookies["klondike_csrf"], "Origin": url}
            return browser.post(path, headers=headers).raise_for_status()

        post("/guest/")
        game = post("/api/v1/games/").json()
        assert all(cookie.secure for cookie in browser.cookies.jar)
        cookie = {"Cookie": f"klondike_session={browser.cookies['klondike_session']}"}

    address = f"{url.replace('https', 'wss')}/ws/games/{game['id']}/"
    with connect(address, ssl=trust, origin=url, additional_headers=cookie) as socket:
        assert json.loads(socket.recv(PATIENCE))["type"] == "state"
        socket.send(json.dumps({"type": "move", "seq": 1, "move": "D"}))
        assert json.loads(socket.recv(PATIENCE))["type"] == "ack"

    trust.set_alpn_protocols(["h2", "http/1.1"])
    connection = create_connection(("127.0.0.1", httpx.URL(url).port))
    with trust.wrap_socket(connection, server_hostname="127.0.0.1") as secure:
        assert secure.selected_alpn_protocol() == "h2"


@pytest.mark.slow
def test_nginx_logs_no_address_or_link(proxy, tmp_path):
    url, trust, server = proxy
    link = "/accounts/password/reset/key/1-secret/"
    with httpx.Client(base_url=url, verify=trust, headers={"Referer": url + link}) as browser:
        assert wait_until(lambda: browser.get(link), httpx.ConnectError).status_code == 200
        server.stop()
        assert browser.get(link).status_code == 502  # which nginx's error log would describe
        server.start()
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert " GET 200 " in logged
    assert " GET 502 " in logged
    assert "secret" not in logged
    assert "127.0.0.1" not in logged
