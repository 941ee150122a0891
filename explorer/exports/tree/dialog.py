"""The menu entry that exports the tree. The dialog and the writers load on first use."""

from functools import partial

from explorer.i18n import tr
from explorer.state.host import Host


def install(host: Host) -> None:
    host.add_action("export", tr("Search tree…"), "Ctrl+Shift+E", partial(_open, host))


def _open(host: Host) -> None:
    from explorer.exports.tree.options import TreeExportDialog

    if host.run.trace is None:
        host.notify(tr("There is no tree to export yet."))
    else:
        TreeExportDialog(host, host.run.trace, host.run.step).show()
