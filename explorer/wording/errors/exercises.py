"""Why a set of exercises can't be made."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "exercise-kind": tr("There are no exercises of the kind “{value}”. Choose from: {known}."),
        "exercise-twist": tr("There is no twist called “{value}”. Choose from: {known}."),
        "exercise-count": tr("The number of exercises must be from 1 to {limit}."),
        "exercise-moves": tr("Give the number of moves, from 1 to {limit}."),
        "exercise-manual": tr("A manual search has no one answer, so it can't be set as an exercise."),
        "exercise-size": tr("The size {value} doesn't suit this kind: it must be from {least} to {limit}."),
        "exercise-too-deep": tr("No problem of this size takes {moves} moves: the most is {limit}."),
        "exercise-too-few": tr(
            "Different problems that meet these conditions: only {found}, and you asked for {count}. "
            "Try another number of moves, or a larger size."
        ),
        "exercise-gave-up": tr(
            "Such problems are too rare or too hard to find: a long search gave {found} of {count}. "
            "Change the size or the number of moves, or widen the range of expansions."
        ),
        "exercise-twist-method": tr("This twist can't happen with {algorithm}. It needs one of: {known}."),
        "exercise-reopening-off": tr("These conventions never reopen a node."),
        "exercise-one-move": tr("A goal that is one edge away is taken at once, so the search can't go wrong."),
        "exercise-consistent": tr("The heuristic {heuristic} is consistent, so A* never reopens a node with it."),
        "exercise-admissible": tr("The heuristic {heuristic} never overestimates."),
        "exercise-range": tr("The range of expansions from {least} to {most} is empty."),
        "exercise-not-searched": tr("Such a problem is proved to have no solution without expanding any node."),
        "exercise-few-expansions": tr("Each move of a solution takes an expansion, so {most} is too few for {moves}."),
        "exercise-no-set": tr("This is not a saved set: {name} should be beside it. Make and save the set again."),
        "exercise-set-damaged": tr("This file of the set is damaged."),
        "exercise-folder-is-root": tr("The key goes beside the set's folder, so choose a folder inside this drive."),
        "exercise-folder-taken": tr("The folder already holds another set ({value}). Choose another, or overwrite it."),
    }
