"""From a view's settings to its HTML. Whatever may take long runs in the explorer's process."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from flask import Flask
from jinja2 import StrictUndefined, Template

from app import rendering
from app.explorer.scene import Scene, Settings
from app.layout.limits import MAX_TEXT, at_most
from grader.solver.jobs.values import InputError

TEMPLATE = "explorer/scene.html"
SIGN_IN = "While an exam is being sat here, solving your own problem needs a signed-in account."


class Outcome(NamedTuple):
    status: int
    html: str = ""
    example: str = ""  # the text that was solved, unless it is the visitor's own
    problem: str = ""


def _without_the_app(scene: Scene) -> str:
    return _template().render(scene=scene)


def explore(
    view: str,
    settings: Settings,
    may_solve_own: bool,
    render: Callable[[Scene], str] = _without_the_app,
) -> Outcome:
    """A view's module in `scenes` makes its examples as text, and a scene of any such text."""
    module = import_module(f"app.explorer.scenes.{view}")
    typed = settings["text"].replace("\r\n", "\n")
    example = module.example(settings)
    is_own = typed.strip() not in ("", example)
    if is_own and not may_solve_own:
        return Outcome(403, problem=SIGN_IN)
    try:
        at_most(MAX_TEXT, len(typed), "characters")
        scene = module.scene(typed if is_own else example, settings)
    except InputError as error:
        return refused(error)
    return Outcome(200, render(scene), "" if is_own else example)


def refused(error: InputError) -> Outcome:
    message = str(error)
    return Outcome(422, problem=f"{message[0].upper()}{message[1:]}.")


def warm_up() -> None:
    for module in ("pygraphviz", "app.explorer.scenes.graph"):
        import_module(module)
    _template()


@cache
def _template() -> Template:
    app = Flask("app")
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    rendering.init_app(app)
    return app.jinja_env.get_template(TEMPLATE)
