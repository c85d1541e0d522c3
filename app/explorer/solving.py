"""From a view's settings to its HTML. All of this runs in the explorer's own process."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from flask import Flask
from jinja2 import StrictUndefined, Template

from app import rendering
from app.explorer.scene import Settings
from app.layout.limits import MAX_TEXT, at_most
from grader.solver.jobs.values import InputError

SIGN_IN = "While an exam is being sat here, solving your own problem needs a signed-in account."


class Outcome(NamedTuple):
    status: int
    html: str = ""
    example: str = ""  # the text that was solved, unless it is the visitor's own
    problem: str = ""


def explore(view: str, settings: Settings, may_solve_own: bool) -> Outcome:
    """Each module of `scenes` makes its examples as text, and a scene of any such text."""
    module = import_module(f"app.explorer.scenes.{view}")
    typed = settings.get("text", "").replace("\r\n", "\n")
    example = module.example(settings) if "text" in settings else ""
    is_own = typed.strip() not in ("", example)
    if is_own and not may_solve_own:
        return Outcome(403, problem=SIGN_IN)
    try:
        at_most(MAX_TEXT, len(typed), "characters")
        scene = module.scene(typed if is_own else example, settings)
    except InputError as error:
        message = str(error)
        return Outcome(422, problem=f"{message[0].upper()}{message[1:]}.")
    return Outcome(200, _template().render(scene=scene), "" if is_own else example)


def warm_up() -> None:
    for module in ("pygraphviz", "app.explorer.scenes.graph"):
        import_module(module)
    _template()


@cache
def _template() -> Template:
    app = Flask("app")
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    rendering.init_app(app)
    return app.jinja_env.get_template("explorer/scene.html")
