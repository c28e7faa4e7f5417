import pytest

from jutsud.actions.focus import DesktopWindow
from jutsud.table.model import When

PROTON = DesktopWindow(1, ("steam_app_349040", "Z:\\games\\Storm 4\\NSUNS4.exe"), "NARUTO STORM 4")


@pytest.mark.parametrize(
    ("when", "matches"),
    [
        ({"app": "NSUNS4.exe"}, True),
        ({"app": "nsuns4"}, True),
        ({"app": "steam_app_349040"}, True),
        ({"app": ["firefox", "nsuns4"]}, True),
        ({"app": ["firefox", "chrome"]}, False),
        ({"app": "NSUNS"}, False),
        ({"app": "games"}, False),
        ({"title": "storm"}, True),
        ({"title": "st.rm"}, False),
        ({"app": "nsuns4", "title": "Firefox"}, False),
    ],
)
def test_an_app_matches_whole_and_a_title_in_part(when, matches):
    assert PROTON.matches(When(**when)) == matches
