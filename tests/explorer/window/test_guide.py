"""The guide that F1 opens."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument

from explorer.i18n import tr
from explorer.window.manual import Manual


@pytest.mark.parametrize(
    ("language", "title", "name"),
    [("en", "Quick guide", "OPEN"), ("ru", "Краткое руководство", "ОТКРЫТ"), ("uk-short", "Короткий посібник", "ВТК")],
)
def test_f1_opens_the_guide_in_the_windows_language(start_application, user, language, title, name):
    application = start_application()
    old = application.window
    old.appearance.languages[language].trigger()
    user.wait(lambda: application.window is not old)
    user.press(application.window, "F1")
    manual = application.window.findChild(Manual)
    text = manual.text.toPlainText()
    assert manual.contents.currentItem().text() == title == text.splitlines()[0]
    assert name in text and tr("Run") in text and tr("Examples") in text


def test_its_pictures_are_drawn_and_its_link_leads_to_the_reference(window, qtbot):
    manual = window.show_manual()
    document = manual.text.document()
    names = re.findall(r'<img src="([^"]+)"', document.toHtml())
    images = [document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name)) for name in names]
    assert len(images) == 4
    assert all(len(set(bytes(image.constBits()))) > 20 for image in images)
    qtbot.keyClick(manual.text, Qt.Key.Key_Tab)
    qtbot.keyClick(manual.text, Qt.Key.Key_Return)
    assert manual.contents.currentItem().text() == "Using the app"
    qtbot.keyClicks(manual.query, "predict each step yourself, and checks")
    qtbot.keyClick(manual.query, Qt.Key.Key_Return)
    assert manual.contents.currentItem().text() == "Quick guide"
