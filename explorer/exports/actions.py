"""The Export menu. What it runs is imported when first asked for."""

from functools import partial

from explorer.i18n import tr
from explorer.state.host import Host


def install(host: Host) -> None:
    host.add_action("export", tr("Report…"), "Ctrl+P", partial(_save, host, "report"))
    host.add_action("export", tr("Search tree…"), "Ctrl+Shift+E", partial(_choose_tree, host))
    host.add_action("export", tr("Copy the step table"), "Ctrl+T", partial(_copy, host))
    host.add_action("export", tr("Step table…"), "Ctrl+Shift+X", partial(_save, host, "table"))
    host.add_action("export", tr("Solution as an animated GIF…"), "Ctrl+Shift+J", partial(_save, host, "animation"))
    host.add_action("export", tr("Replay as a web page…"), "Ctrl+Shift+I", partial(_save, host, "replay"))
    host.add_action("export", tr("Explored graph as GraphML…"), "Ctrl+Shift+M", partial(_save, host, "graph"))
    host.add_action("export", tr("Trace for Posthoc…"), "Ctrl+Shift+Y", partial(_save, host, "trace"))


def _save(host: Host, content: str) -> None:
    from explorer.exports.commands import ask_and_save

    ask_and_save(host, content)


def _choose_tree(host: Host) -> None:
    from explorer.exports.tree.dialog import TreeExportDialog

    if host.run.trace is None:
        host.notify(tr("There is no tree to export yet."))
    else:
        TreeExportDialog(host, host.run.trace, host.run.step).show()


def _copy(host: Host) -> None:
    from explorer.exports.commands import copy_table

    copy_table(host)
