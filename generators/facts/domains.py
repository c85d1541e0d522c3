"""Settings for scenarios. They supply the words, and the stated facts settle the answer."""

from typing import NamedTuple


class Domain(NamedTuple):
    task: str
    plan: str  # what a path is called
    step: str  # its plural adds an s
    cost: str
    finite: bool


DOMAINS = (
    Domain("A warehouse robot plans its way to a shelf", "route", "move", "energy cost", True),
    Domain("A courier's app plans a ride across a city", "route", "leg", "duration", True),
    Domain("A game character has to cross a large map", "path", "move", "duration", True),
    Domain("A travel site joins up flights between two airports", "trip", "flight", "price", True),
    Domain("A crane restacks containers into a given order", "plan", "lift", "duration", True),
    Domain("A rover plans a drive over mapped ground", "route", "move", "energy cost", True),
    Domain("A network tool finds a way between two routers", "route", "hop", "delay", True),
    Domain("A rail yard shunts wagons into a given order", "plan", "shunt", "duration", True),
    Domain("A design tool lays a wire across a circuit board", "route", "segment", "cost", True),
    Domain(
        "A robot arm has to reach one of its preset poses", "plan", "motion", "energy cost", True
    ),
    Domain("A prover derives a theorem from axioms", "proof", "inference", "cost", False),
    Domain(
        "An algebra system rewrites a formula into a given form",
        "derivation",
        "rewrite",
        "cost",
        False,
    ),
    Domain(
        "A chemistry planner builds up a target molecule", "synthesis", "reaction", "price", False
    ),
    Domain("A tool edits a program until it passes its tests", "patch", "edit", "cost", False),
    Domain(
        "A puzzle solver turns one integer into another", "solution", "operation", "cost", False
    ),
    Domain("A game character explores an endless world", "path", "move", "duration", False),
    Domain("A crafting game plans how to make an item", "recipe", "action", "duration", False),
)
