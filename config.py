"""Settings: where the data lives, and the limits that the server keeps."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Self
from urllib.parse import quote

from platformdirs import user_data_path

MAX_REQUEST_BYTES = 1_000_000
SIGN_IN_LIFETIME = timedelta(days=365)
MIN_SECRET = 32
MOVED = "moved"  # a file in the data folder, which says that its database is left behind


def file_url(file: Path) -> str:
    return f"sqlite:///{quote(str(file))}"


class SettingsError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str
    secret: str = field(default="", repr=False)  # in place of the file, where servers share one
    proxies: int = 0  # how many stand in front, and so may say whom they forward for

    @classmethod
    def from_environment(cls) -> Self:
        named = os.environ.get("FRONTIER_DATA")
        data = Path(named).expanduser().resolve() if named else user_data_path("frontier", False)
        secret, proxies = os.environ.get("FRONTIER_SECRET", ""), os.environ.get("FRONTIER_PROXIES")
        if 0 < len(secret) < MIN_SECRET:
            raise SettingsError(f"FRONTIER_SECRET needs at least {MIN_SECRET} characters")
        if proxies and not proxies.isdecimal():
            raise SettingsError("FRONTIER_PROXIES is the number of proxies in front, such as 1")
        url = os.environ.get("FRONTIER_DATABASE_URL")
        if not url and (data / MOVED).exists():
            raise SettingsError(
                "the data has moved to another database, so set FRONTIER_DATABASE_URL. "
                f"To go back to the old file, delete {data / MOVED}"
            )
        found = cls.in_folder(data, url)
        return replace(found, secret=secret, proxies=int(proxies or 0))

    @classmethod
    def in_folder(cls, data: Path, database_url: str | None = None) -> Self:
        """Settings for a data folder, which is created if need be."""
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that holds other things is not ours to lock. Our files are private either way.
        if not any(data.iterdir()):
            data.chmod(0o700)
        return cls(data, database_url or file_url(data / "frontier.sqlite"))

    def secret_key(self) -> str:
        """The key that signs cookies, made on first use."""
        if self.secret:
            return self.secret
        path = self.data / "secret.key"
        if not path.exists():
            # A link appears whole and never replaces a file, so racing workers agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=self.data) as private:
                private.write(secrets.token_hex(32))
                private.flush()
                os.fsync(private.fileno())
                with suppress(FileExistsError):
                    os.link(private.name, path)
        return path.read_text().strip()
