"""Class lists, the command that prints them, and the fonts for their names."""

import os
import shutil
import subprocess
import sys

import pytest
from matplotlib import font_manager
from matplotlib.textpath import TextPath

from heuristics.views.worksheets import Worksheet, class_sheets, fonts, worksheet
from heuristics.views.worksheets.class_list import read_class

pytestmark = pytest.mark.slow

CLASS = {"007": "Nguyễn Thị Hường", "s2": "Ελένη Παππά"}
CLEAN = "id,name\n007,Nguyễn Thị Hường\ns2,Ελένη Παππά\n"


@pytest.fixture
def saved(tmp_path):
    def save(text=CLEAN, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return tmp_path / "class.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("ễ", "e\u0302\u0303"),
        "sep=;\n" + CLEAN.replace(",", ";") + ";\n\n",
        "Student,\nSpring term,\n\n" + CLEAN,
        CLEAN.replace("id,name", "学号,姓名"),
        "Reg No,Full name,Given name,Family name\n007,N T H,Nguyễn Thị,Hường\ns2,E P,Ελένη,Παππά",
        'E-mail,First name,Surname,"Student No."\n,Nguyễn Thị,Hường,007\n,"Ελένη",Παππά,s2',
    ],
)
def test_a_list_is_read_as_spreadsheets_save_it(saved, text):
    assert read_class(saved(text))[0] == CLASS


def test_names_may_hold_commas_or_stand_alone_and_headings_may_be_named(saved):
    assert read_class(saved("id;name\n1;Li, Wei\n2;Roy, A"))[0] == {"1": "Li, Wei", "2": "Roy, A"}
    assert list(read_class(saved('Name\n"Li, Wei"\nRoy'))[0]) == ["Li, Wei", "Roy"]
    french = read_class(saved("Nom;Prénom;Code\nLi;Wei;4"), "code, prénom, nom")
    assert french == ({"4": "Wei Li"}, ["Code", "Prénom", "Nom"])


def test_the_lecturer_is_told_which_columns_were_used(saved, tmp_path):
    """An id under an unknown heading is passed over, and that must not go unseen."""
    assert class_sheets(saved("Matrikel;Name\n1;Li"), tmp_path).endswith("Columns used: Name.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "row of headings"),
        ("1,Li\n2,Roy", "row of headings"),
        ("id,name\n", "not 0"),
        ("id,name\n7,Li\n007,Roy", "Line 3 .* repeats 007 from line 2"),
        ("id,name\n7,Li\n7.0,Roy", "repeats"),
        ('id,name\n1,"Li\n2,Roy', "never closed"),
        ("id,name\n1,???", "lost some letters"),
        ("Student,ID,SIS User ID\nLi,1,77", '--columns "ID,Student"'),
        ("name\nLi\nLi", "own id"),
        ("id,name\n1,Li\n,Roy", "Line 3 .* has no id"),
        ("id,name\n1,Li\nTotal: 1,", "Line 3 .* has no name"),
        ("id,name\n1,Li, Wei", "Line 2 .* has more cells"),
        ("id,name\n2.02701E+11,Li", "rounded"),
        ("No.,Student ID,Name\n1,77,Li", "--columns"),
        ("id,Nom\n1,Li", "no heading for the names"),
        ("id,name\n1,Li\U0010fffd", "No font"),
    ],
)
def test_a_doubtful_list_is_refused_before_anything_is_written(saved, tmp_path, text, words):
    with pytest.raises(ValueError, match=words):
        class_sheets(saved(text), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(saved, encoding):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        read_class(saved("id,name\n1,Zoë", encoding))


def test_the_command_prints_each_students_sheet_and_key_and_overwrites_nothing(saved, tmp_path):
    command = [sys.executable, "-m", "heuristics", "worksheets", saved(), tmp_path / "week 1"]
    command += ["--secret", "owl", "--questions", "greedy", "trace", "--no-reopen", "--reopening"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "2 students" in done.stdout
    sheets, keys = tmp_path / "week 1/sheets.pdf", tmp_path / "week 1/keys.pdf"
    before = sheets.read_bytes(), keys.read_bytes()
    again = subprocess.run(command, capture_output=True, text=True)
    assert again.returncode == 1 and "exists already" in again.stderr
    assert (sheets.read_bytes(), keys.read_bytes()) == before
    if not (shutil.which("pdftotext") or os.environ.get("CI")):
        pytest.skip("reading the PDFs needs poppler's pdftotext")
    asked, answered = (
        subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8").split("\f")
        for pdf in (sheets, keys)
    )
    for number, name, sheet, key in zip(CLASS, CLASS.values(), asked, answered, strict=False):
        answer = worksheet(f"owl {number.lstrip('0')}", True, reopen=False).answers["trace"]
        sheet, key, answer, name = ("".join(text.split()) for text in (sheet, key, answer, name))
        assert name in sheet and name in key and number in sheet and answer in key
        assert "Path:" not in sheet and "owl" not in sheet


def test_an_interrupted_run_leaves_no_half_class(saved, tmp_path, monkeypatch):
    def interrupt(sheet, pdf, key=False):
        if key:
            raise KeyboardInterrupt

    monkeypatch.setattr(Worksheet, "add_to", interrupt)
    with pytest.raises(KeyboardInterrupt):
        class_sheets(saved(), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["class.csv"]


def ink(text):
    """The outline of the text as it is printed. A missing glyph would warn."""
    font = font_manager.FontProperties(family=list(fonts.fonts_for(text)))
    return TextPath((0, 0), text, prop=font, size=20)


@pytest.mark.filterwarnings("error")
def test_arabic_is_joined_and_runs_from_the_right():
    # The same word in its joined forms, which a left-to-right override keeps as they are typed.
    drawn = "\u202d\ufeaa\ufee4\ufea4\ufee3"
    assert ink("محمد").vertices == pytest.approx(ink(drawn).vertices, abs=0.1)


@pytest.mark.filterwarnings("error")
def test_other_scripts_get_a_font_of_their_own():
    try:
        chinese, conjunct, apart = ink("王小明"), ink("क्ष"), ink("कष")
    except ValueError:
        if os.environ.get("CI"):
            raise
        pytest.skip("this computer has no Chinese or no Devanagari font")
    assert chinese.get_extents().width == pytest.approx(60, abs=6)
    assert conjunct.get_extents().width < 0.8 * apart.get_extents().width


def test_an_old_matplotlib_is_not_left_to_print_arabic_backwards(monkeypatch):
    monkeypatch.setattr(fonts, "__version_info__", (3, 10))
    with pytest.raises(ValueError, match="upgrade matplotlib"):
        fonts.fonts_for("ليلى")
