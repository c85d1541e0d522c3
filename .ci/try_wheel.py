"""Build the wheel, install it by itself outside the checkout, and start a quiz on it."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from benchmarks.client import Client, Server  # noqa: E402


def main(folder: Path) -> None:
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    pins = ["--constraint", ROOT / "requirements.txt"]
    subprocess.run([programs / "pip", "install", "-q", *pins, *folder.glob("*.whl")], check=True)

    with Server(folder / "data", programs / "frontier") as server:
        student = Client(server.port)
        attempt = student.start_quiz()
        for script in re.findall(r'src="([^"]+)"', student.get(f"{attempt}/tasks/19")):
            student.get(script)
        student.get("/explore/graph")
        if not student.post("/quizzes/games/print").startswith("%PDF"):
            raise SystemExit("The installed wheel printed no PDF.")
        if "of 100 points" not in student.get(student.post(f"{attempt}/hand-in")):
            raise SystemExit("The installed wheel gave no result page.")
    print("The wheel installs, serves a quiz and marks it.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
