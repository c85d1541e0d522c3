from tests.app.cli.conftest import refuse, run

__all__ = ["refuse", "run"]
