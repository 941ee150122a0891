"""Why the lab refuses a request."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "no-goal-in-part": tr("This is only part of a larger space, and it has no path to a goal to compare h with."),
        "no-goal-reachable": tr("No goal can be reached from the start, so there is no true cost to compare h with."),
        "too-many-states": tr("The problem is too large to test: the limit is {limit} states."),
        "no-random-problems": tr("Random problems need tiles or blocks with a single goal state."),
        "no-such-depth": tr("No state is {depth} moves from this goal. The farthest are at {limit}."),
        "depth-out-of-reach": tr(
            "At this size, exact depths go up to {limit}, not {depth}. Scramble the goal instead."
        ),
        "problem-count": tr("A comparison takes from 1 to {limit} problems, not {count}."),
        "manual-in-comparison": tr("A manual search can't be compared or raced: it waits for your choices."),
    }
