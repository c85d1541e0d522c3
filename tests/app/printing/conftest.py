import pytest

from app.printing.order import Options
from app.printing.pdf import print_exam
from tests.app.printing.paper import COVER


@pytest.fixture
def printer(tmp_path):
    def run(*copies, cover=COVER, **options):
        return print_exam(cover, copies, Options(**options), tmp_path, processes=1)

    return run
