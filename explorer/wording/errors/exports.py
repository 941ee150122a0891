"""Why an export is refused."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "export-suffix": tr("The name must end in one of these: {known}"),
        "export-over-input": tr("This is the problem's own file. Export to another name."),
        "export-no-node": tr("There is no node #{value}: the tree has {size}."),
        "export-option": tr("--{option} is only for a tree or a report."),
        "nothing-to-animate": tr("The search has no solution to animate."),
        "too-long-to-animate": tr("The solution has {moves} moves, and an animation can hold {limit}."),
    }
