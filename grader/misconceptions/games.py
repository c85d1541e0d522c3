"""Misconceptions about games."""

LESSONS = {
    "swaps-min-max": (
        "Swapping MAX and MIN",
        "You took the least value where MAX moves, and the largest where MIN moves. "
        "Every value is a payoff for MAX, so MAX wants it high and MIN wants it low.",
    ),
    "ignores-the-opponent": (
        "Letting the opponent help",
        "You chose at every node what the player at the root would like best. "
        "The players take turns, and the opponent picks what is worst for the other.",
    ),
    "alpha-not-shared": (
        "Starting each of the root's moves afresh",
        "You searched each child of the root with α = −∞ and β = ∞. "
        "The root hands down the best that it has so far, which is what prunes its later moves.",
    ),
    "no-deep-cut-off": (
        "Comparing only with the parent",
        "You handed each node only its parent's own best value. "
        "Both α and β pass all the way down, so a bound from any ancestor can cause a cut-off.",
    ),
    "ignores-exploration": (
        "Leaving out exploration",
        "You scored each child by its share of wins alone. "
        "UCB1 adds a bonus that is larger for rarely tried moves, whose share is still uncertain.",
    ),
    "credits-wrong-player": (
        "Crediting the player who is to move",
        "You added the win to the nodes where the winner is to move. "
        "Here a node counts the wins of the player who moved into it, since that player picks it.",
    ),
    "credits-every-node": (
        "Crediting every node on the path",
        "You added the win to every node on the path. "
        "The levels belong to the two players in turn, so only every second node gains a win.",
    ),
}
