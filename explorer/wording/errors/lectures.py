"""Why a lecture's file is refused."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "file-is-lecture": tr("This is a lecture, not one problem. Open it in the window, or export it as a replay."),
        "lecture-no-stops": tr("A lecture needs “stops”, a list of its stops."),
        "lecture-empty": tr("The lecture has no stops yet."),
        "lecture-option": tr("A lecture's stops have their own problems, methods and steps. Leave out such options."),
        "lecture-no-problem": tr("A stop needs “problem”, with the fields of a problem file."),
        "lecture-field": tr("A stop has no field “{name}”. Its fields are: {known}."),
        "lecture-count": tr("“{name}” must be a whole number, {least} or more, not {value}."),
        "lecture-word": tr("“{name}” cannot be {value}. Choose from: {known}."),
    }
