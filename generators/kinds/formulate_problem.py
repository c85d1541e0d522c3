from math import prod
from random import Random
from typing import NamedTuple

from generators.kind import Kind
from generators.parts import lettered, traps
from grader.checks import ChoiceCheck, NumberCheck, SelectionCheck
from grader.checks.follow import Product
from grader.content import Bullets, Table, Text
from grader.fields import Answer, ChoiceField, NumberField, SelectionField
from grader.question import Level, Part, Question
from grader.solver.rules import Profile


class Setting(NamedTuple):
    agent: str
    place: str
    item: str  # its plural adds an s, as does the door's
    door: str
    rival: str
    exit: str


class Feature(NamedTuple):
    """Something in the story. It may not matter, matter by itself, or matter and need an action."""

    stories: tuple[str, str, str]
    variable: str
    action: str
    values: int
    counted: str  # why it has that many values
    needed: str  # why a state must hold it, where it matters


SETTINGS = (
    Setting("robot", "warehouse", "parcel", "shutter", "forklift", "loading bay"),
    Setting("rover", "moon base", "sample", "airlock", "digger", "lander"),
    Setting("drone", "greenhouse", "seedling", "screen", "sprayer", "hatch"),
    Setting("cart", "hospital ward", "tray", "door", "floor polisher", "lift"),
    Setting("crawler", "mine", "nugget", "gate", "mine truck", "shaft"),
    Setting("sweeper", "museum", "wrapper", "grille", "night guard", "bin"),
)
FEATURES = {"easy": (3, 1), "medium": (4, 2), "hard": (5, 3)}  # in the story, and that matter
FLOORS = ((3, 4), (3, 5), (4, 4), (4, 6), (5, 5), (4, 7), (5, 7), (6, 6), (6, 7), (6, 8))
# What the owner wants, and the step cost that measures it.
COSTS = {
    "Only the number of commands sent to the {agent} matters, one for each action.": (
        "1, whatever the {agent} does"
    ),
    "The best plan is the one that ends as early as possible.": (
        "The time that the {agent} takes to do it"
    ),
    "The best plan is the one that makes as little noise as possible, in total.": (
        "The noise that the {agent} makes in doing it"
    ),
}
ESTIMATE = "The distance that is then left between the {agent} and the {exit}"


def generate(rng: Random, level: Level, profile: Profile) -> Question:
    setting, (told, mattering) = rng.choice(SETTINGS), FEATURES[level]
    agent, words = setting.agent, setting._asdict()
    items, *others = _features(rng, setting)
    features = rng.sample([items, *rng.sample(others, told - 1)], told)
    roles = dict.fromkeys(features, 0)
    roles |= {feature: rng.choice((1, 2, 2)) for feature in rng.sample(features, mattering)}
    matter = [feature for feature in features if roles[feature]]
    rows, columns = rng.choice(FLOORS)
    walls = rows * columns % 10  # which leaves a round number to multiply
    cells, aim = rows * columns - walls, rng.choice(list(COSTS))

    variables = {
        f.variable: f.needed if roles[f] else f"It changes nothing: {f.stories[0]}"
        for f in features
    } | {
        "Where the walls are": "They never change, so they belong to the problem, not to a state.",
        "The total cost of all the actions so far": "That belongs to a node, not to its state.",
    }
    actions = {f.action: f"The story says: {f.stories[roles[f]]}" for f in features}
    actions["Find the best route"] = f"That is the search's job, and not a step of the {agent}."
    there = (
        f"The {agent} {rng.choice(('is at', 'stands at', 'is in the cell of'))} the {setting.exit}"
    )
    laden = f"{there} with every {setting.item}"
    goal, other = (laden, there) if roles[items] else (there, laden)
    goals = {goal: "", other: items.stories[roles[items]]} | {
        f"{test}, by a cheapest path": "A goal test sees one state, and not the path to it."
        for test in (there, laden)
    }
    cost = COSTS[aim].format(**words)
    costs = {label.format(**words): "That is not what is to be saved." for label in COSTS.values()}
    costs[ESTIMATE.format(**words)] = "That is a heuristic: it guesses at the cost still to come."

    state, state_key = _selection(rng, variables, [f.variable for f in matter])
    further = [f.action for f in matter if roles[f] == 2]
    acts, acts_key = _selection(rng, actions, further)
    test, test_key = _choice(rng, goals, goal, f"The job is done when: {goal}.")
    step, step_key = _choice(rng, costs, cost, aim.format(**words))
    numbers = [cells, *(feature.values for feature in matter)]
    count = f"There are {' × '.join(map(str, numbers))} = {prod(numbers)} states."
    sizes = " ".join([f"{cells} cells are free.", *(f"{f.variable}? {f.counted}" for f in matter)])
    values = {f.variable: f.values for f in features}
    factors = {option.id: values.get(option.label, 1) for option in state[0].options}
    key: dict[str, Answer] = {"state": state_key, "count": str(prod(numbers))}
    key |= {"actions": acts_key, "goal_test": test_key, "step_cost": step_key}
    return Question(
        statement=(
            Text(
                f"A {agent} has to get to the {setting.exit} of a {setting.place}. The floor is a "
                f"grid of {rows} by {columns} cells, of which {walls} are walls. A move takes the "
                f"{agent} one cell north, east, south or west, if that cell is free. Each action "
                "takes a known time and makes a known noise, and both differ from cell to cell. "
                + aim.format(**words)
            ),
            Bullets(tuple(feature.stories[roles[feature]] for feature in features)),
        ),
        conventions=(
            "A state holds what can change and is needed to tell which actions are possible, what "
            "they do, or whether the job is done. It holds nothing else.",
            f"In counting states, the {agent} is in a free cell, and anything else has only the "
            "values that the story gives it. Count every combination of these, even one that "
            "cannot occur.",
        ),
        parts=(
            Part("state", f"Besides the {agent}'s cell, what must a state hold?", *state, 3),
            Part(
                "count",
                "How many states are there?",
                NumberField(),
                NumberCheck(f"{sizes} {count}"),
                3,
                Product(("state",), cells, factors),
            ),
            Part("actions", "Besides moves, which are actions of this problem?", *acts, 2),
            Part("goal_test", "What is the goal test?", *test),
            Part("step_cost", "What is the cost of one action?", *step),
        ),
        key=key,
        solution=(
            Table(
                ("A state holds", "Values", "Why"),
                (
                    (f"The {agent}'s cell", str(cells), f"{rows} × {columns} − {walls} are free."),
                    *((f.variable, str(f.values), f"{f.needed} {f.counted}") for f in matter),
                ),
            ),
            Text(f"{count} Nothing else both changes and matters."),
            Bullets(
                (
                    f"Actions: {'; '.join(['Move', *further])}.",
                    f"Goal test: {goal}.",
                    f"Cost of an action: {cost}.",
                )
            ),
        ),
        traps=traps(key, [("adds-state-counts", {"count": str(sum(numbers))})]),
    )


def _features(rng: Random, setting: Setting) -> list[Feature]:
    """The items come first, since the goal test always asks about them."""
    agent, _, item, door, rival, _ = setting
    items, doors, charge, loop = map(rng.choice, ((3, 4), (2, 3), (4, 5, 9), (3, 4, 5)))
    lying = f"{items} {item}s lie in known cells"
    fetch = f"{lying}, and the {agent} must bring them all with it."
    between = f"{doors} {door}s stand between cells"
    switched = f"{between}, and block the way when shut. Each has a switch that opens or shuts it"
    battery = f"The battery holds from 0 to {charge} whole units, and each move needs and uses one."
    patrol = (
        f"A {rival} goes round and round a loop of {2 * loop} different cells, one cell for each "
        f"action of the {agent}. The two must never share a cell."
    )
    return [
        Feature(
            (
                f"{lying}. They are not in the way, and the {agent} cannot pick them up.",
                f"{fetch} It picks one up automatically on entering its cell.",
                f"{fetch} It picks one up, in its cell, only when it is told to.",
            ),
            f"Which {item}s have been picked up",
            f"Pick up a {item}",
            2**items,
            f"Each of the {items} is picked up or not.",
            f"The goal test asks for them, and the {agent} must know which are left.",
        ),
        Feature(
            (
                f"The {agent} faces north. It can move any way, and never turns.",
                f"The {agent} faces the way of its last move (north at first), and can move any "
                "way but backwards. It cannot turn on the spot.",
                f"The {agent} can only move the way that it faces, and can turn 90° on the spot.",
            ),
            f"Which way the {agent} faces",
            f"Turn the {agent} on the spot",
            4,
            "It is north, east, south or west.",
            "It decides which moves are possible.",
        ),
        Feature(
            (
                f"A rail in the floor keeps the {agent}'s battery at its full {charge} units.",
                f"{battery} In one cell it is recharged automatically.",
                f"{battery} In one cell the {agent} can be told to recharge it.",
            ),
            f"The charge of the {agent}'s battery",
            f"Recharge the {agent}",
            charge + 1,
            f"It is from 0 to {charge}.",
            "With an empty battery no move is possible.",
        ),
        Feature(
            (
                f"{between}. They are stuck open for good.",
                f"{switched} automatically whenever the {agent} enters the switch's cell.",
                f"{switched} when the {agent} is told to press it.",
            ),
            f"Which {door}s are open",
            f"Press the switch of one of the {door}s",
            2**doors,
            f"Each of the {doors} is open or shut.",
            "They decide which moves are possible.",
        ),
        Feature(
            (
                f"A {rival} goes round a loop of {2 * loop} cells on another floor, where the "
                f"{agent} never goes. The {agent} cannot wait.",
                f"{patrol} The {agent} cannot wait.",
                f"{patrol} The {agent} may wait instead of moving.",
            ),
            f"Where the {rival} is",
            f"Wait for the {rival} to move",
            2 * loop,
            "It is in one of the cells of its loop.",
            "It decides which cells are safe.",
        ),
    ]


def _selection(
    rng: Random, reasons: dict[str, str], right: list[str]
) -> tuple[tuple[SelectionField, SelectionCheck], list[str]]:
    options = lettered(rng.sample(list(reasons), len(reasons)))
    check = SelectionCheck({option.id: reasons[option.label] for option in options})
    return (SelectionField(options), check), [o.id for o in options if o.label in right]


def _choice(
    rng: Random, reasons: dict[str, str], right: str, why: str
) -> tuple[tuple[ChoiceField, ChoiceCheck], str]:
    (field, check), (key,) = _selection(rng, reasons, [right])
    wrong = {option: reason for option, reason in check.reasons.items() if option != key}
    return (ChoiceField(field.options), ChoiceCheck(why, wrong)), key


KIND = Kind(
    "Formulate a problem",
    "Uninformed search",
    "names the states, actions, goal test and cost of a puzzle, and counts its states",
    generate,
    targets=("adds-state-counts",),
)
