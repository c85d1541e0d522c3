"""The log, which goes to standard error."""

import logging


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s [%(process)d] %(message)s")
    logging.getLogger("app").setLevel(logging.INFO)
