"""An HTTP client that is light enough to share two cores with the server."""

import asyncio
import html
import re
from typing import Any, NamedTuple
from urllib.parse import urlencode

_HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')
_TEXT_BOXES = re.compile(r'<(?:input|textarea) [^>]*?id="(part-[^"]+)"')
_HEADER = re.compile(r"\r\n(content-length|location|set-cookie): ([^\r;]*)", re.IGNORECASE)


class Reply(NamedTuple):
    status: int
    location: str
    text: str


class Browser:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.form: dict[str, Any] = {}  # of the last page, with its text boxes empty
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def open(self, path: str) -> tuple[str, str]:
        """The path and the text of the page that this leads to."""
        reply = await self.send("GET", path)
        if reply.location:
            return await self.open(reply.location)
        self.form = dict.fromkeys(_TEXT_BOXES.findall(reply.text), "")
        self.form |= {name: html.unescape(value) for name, value in _HIDDEN.findall(reply.text)}
        return path, reply.text

    async def post(self, path: str, fields: dict[str, Any], accept: str = "text/html") -> Reply:
        return await self.send("POST", path, urlencode(self.form | fields, doseq=True), accept)

    async def send(self, method: str, path: str, body: str = "", accept: str = "*/*") -> Reply:
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nAccept: {accept}\r\n"
            f"Cookie: {'; '.join(self.cookies.values())}\r\nContent-Length: {len(body)}\r\n"
            "Accept-Encoding: gzip\r\n"  # which only styles and scripts come in
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        )
        try:
            reply = await self._exchange(request.encode())
        except (OSError, asyncio.IncompleteReadError) as error:
            self.close()
            raise ConnectionError(f"{method} {path}: {error!r}") from error
        if reply.status >= 400 and reply.status != 409:
            raise RuntimeError(f"{method} {path} gave {reply.status}")
        return reply

    async def _exchange(self, request: bytes) -> Reply:
        if not self._streams or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        writer.write(request)
        head, found = (await reader.readuntil(b"\r\n\r\n")).decode(), {}
        for name, value in _HEADER.findall(head):
            found[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies[value.partition("=")[0]] = value
        if "content-length" in found:
            body = await reader.readexactly(int(found["content-length"]))
        else:
            body = b""
            while size := int(await reader.readline(), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        return Reply(int(head[9:12]), found.get("location", ""), body.decode(errors="replace"))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
