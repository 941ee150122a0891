"""Why a roster, a class's files or Moodle's worksheet can't be used, and why a file counts for nobody."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "roster-empty": tr("There are no names in it."),
        "roster-too-long": tr("A roster may have up to {limit} names."),
        "roster-no-name": tr("This row has no name in the column of names."),
        "roster-not-a-name": tr("“{name}” is not a name."),
        "roster-which-column": tr("It is unclear which column holds the names. Put the heading “Name” above it."),
        "roster-repeat": tr(
            "“{name}” is on line {first} too. Add a group or a number to both, so that their files can be told apart."
        ),
        "marking-no-roster": tr("This set was made without a roster, so its exercises belong to nobody."),
        "marking-not-a-zip": tr("Give the answers as a folder or a zip file."),
        "marking-too-much": tr("Up to {count} files and {limit} MB of answers can be marked at once."),
        "marking-not-a-file": tr("It is a link, or not a file that can be read."),
        "marking-packed": tr("It is damaged, has a password or is packed in an unusual way. Unpack the zip first."),
        "marking-nobody": tr("No name of the roster is in its path."),
        "marking-several": tr("Its path fits several students: {names}."),
        "marking-empty": tr("There is no answer in it."),
        "marking-other-file": tr("Another file of this student counts: {value}."),
        "moodle-not-a-worksheet": tr(
            "This is not a Moodle grading worksheet with a maximum grade in points, in English, Russian or Ukrainian."
        ),
    }
