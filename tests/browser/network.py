"""A slow, breakable link between the browser and a test's own server, all on loopback."""

import asyncio
import contextlib
import math
import re
import threading
import time

REQUEST_LINE = re.compile(rb"(?:GET|HEAD|POST) /\S*(?= HTTP/1\.1\r\n)")


class Link:
    """It lists every request, including those that Playwright does not report."""

    def __init__(self, server, round_trip, bits_a_second=math.inf):
        self.delay, self.bits_a_second = round_trip / 2, bits_a_second
        self.requests, self.downloaded = [], 0
        self.busy_until = {"up": 0, "down": 0}  # all connections share each direction
        self.target = server.port
        self.answering = threading.Event()
        self.answering.set()
        self.writers = []
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.listener = self.run(asyncio.start_server(self.join, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    @contextlib.contextmanager
    def silence(self):
        """Holds back all that the server says."""
        self.answering.clear()
        try:
            yield
        finally:
            self.answering.set()

    def cut(self):
        async def abort():
            while self.writers:
                self.writers.pop().transport.abort()

        self.run(abort())

    def close(self):
        self.loop.call_soon_threadsafe(self.listener.close)
        self.cut()

    async def join(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        self.writers += [to_browser, to_server]
        await asyncio.gather(
            self.carry(from_browser, to_server, "up"),
            self.carry(from_server, to_browser, "down"),
            return_exceptions=True,
        )

    async def carry(self, reader, writer, direction):
        packets = asyncio.Queue()

        async def deliver():
            while (packet := await packets.get())[1]:
                await asyncio.sleep(packet[0] - time.monotonic())
                while direction == "down" and not self.answering.is_set():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                if not writer.is_closing():
                    writer.write(packet[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                if direction == "up":
                    self.requests += [line.decode() for line in REQUEST_LINE.findall(data)]
                else:
                    self.downloaded += len(data)
                start = max(time.monotonic(), self.busy_until[direction])
                self.busy_until[direction] = start + 8 * len(data) / self.bits_a_second
                packets.put_nowait((self.busy_until[direction] + self.delay, data))
        packets.put_nowait((0, b""))
        await delivery
