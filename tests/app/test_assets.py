"""Styles and scripts as they are sent."""

import gzip

import pytest

from app.assets import FOLDER

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def test_every_file_is_sent_compressed_and_whole(app, client):
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    assert len(files) > 20
    for file in files:
        url = f"{app.static_url_path}/{file.relative_to(FOLDER).as_posix()}"
        reply = client.get(url, headers={"Accept-Encoding": "br, gzip"})
        assert (reply.content_encoding, reply.mimetype) == ("gzip", TYPES[file.suffix])
        assert gzip.decompress(reply.data) == file.read_bytes()


@pytest.mark.parametrize("accepted", ["", "br", "gzip;q=0"])
def test_a_client_without_gzip_gets_the_plain_file(app, client, accepted):
    url = f"{app.static_url_path}/css/base.css"
    reply = client.get(url, headers={"Accept-Encoding": accepted}, buffered=True)
    assert reply.data == (FOLDER / "css/base.css").read_bytes()
