"""JupyterLite as `make site` last built it, in Chromium, on real Pyodide served from loopback.

`make pyodide` fetches enough of Pyodide for the playground. The lessons need matplotlib and SciPy
too, so their test runs only if PYODIDE names a folder with the full distribution.
"""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from browsers import PATIENCE, built, drag, open_notebook, run_cell, serve
from lite_packages import KERNEL, LOCK, configure, read_lock, with_dependencies
from playwright.sync_api import expect
from repository import repository, web_address

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
FULL = os.environ.get("PYODIDE")
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb"))[1:]
NOTEBOOKS += [
    *sorted(ROOT.glob("notebooks/solutions/*.ipynb")),
    ROOT / "notebooks/playground.ipynb",
]
MOST_MEMORY = 1 << 30  # bytes


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """A copy of the site in a subfolder of one server, and Pyodide on another, as on the web."""
    pyodide = Path(FULL).expanduser() if FULL else built("partial-pyodide", "make pyodide")
    root = tmp_path_factory.mktemp("web")
    lite = shutil.copytree(built("site", "make site"), root / "course") / "lite"
    config = json.loads((lite / "jupyter-lite.json").read_text("utf-8"))
    config["jupyter-config-data"]["exposeAppInBrowser"] = True
    (lite / "jupyter-lite.json").write_text(json.dumps(config))
    with serve(root) as site, serve(pyodide) as elsewhere:
        configure(lite, read_lock(pyodide), elsewhere)
        yield f"{site}course/", elsewhere


@contextmanager
def new_reader(browser):
    """A page in a browser that has stored nothing, and the list of addresses that it asks for."""
    with browser.new_context(viewport={"width": 1300, "height": 5000}) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page(), asked


def notebook_on(page):
    text = page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
    return nbformat.reads(text, 4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def words(notebook):
    """All the text of the outputs, which is what nbval compares."""
    texts = (o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs(notebook))
    return " ".join(texts).split()


def wait_for(page, script, argument=None, seconds=PATIENCE):
    """What an async script returns. Playwright alone would wait for a dead kernel for ever."""
    late = f"new Promise((_, fail) => setTimeout(fail, {seconds * 1000}, 'The kernel is silent.'))"
    return page.evaluate(f"(argument) => Promise.race([({script})(argument), {late}])", argument)


def run_all(page):
    """Run every cell, and return the notebook. No cell may fail."""
    script = "async () => { await jupyterapp.commands.execute('notebook:run-all-cells'); }"
    wait_for(page, script, seconds=5 * PATIENCE)
    notebook = notebook_on(page)
    assert [f"{o.ename}: {o.evalue}" for o in outputs(notebook) if "ename" in o] == []
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    return notebook


def evaluate(page, expression):
    """What the notebook's kernel prints for a Python expression."""
    script = """async (code) => {
        const run = jupyterapp.shell.currentWidget.sessionContext.session.kernel
            .requestExecute({ code });
        let printed = "";
        run.onIOPub = ({ content }) => (printed += content.text ?? content.evalue ?? "");
        await run.done;
        return printed.trim();
    }"""
    return wait_for(page, script, f"print({expression})")


def paste(page, old, code):
    """Type over the cell that holds the text `old`, and run it. Returns its output area."""
    cells = enumerate(notebook_on(page).cells)
    number = next(i for i, cell in cells if cell.cell_type == "code" and old in cell.source)
    cell = page.locator(".jp-Cell").nth(number)
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    run_cell(page, number)
    return cell.locator(".jp-OutputArea")


@pytest.fixture(scope="module")
def playground(browser, servers):
    with new_reader(browser) as (page, asked):
        page.goto(servers[0])
        link = page.get_by_role("link", name="Open the playground")
        open_notebook(page, link.evaluate("(link) => link.href"))
        stored = nbformat.read(ROOT / "notebooks/playground.ipynb", 4)
        expect(page.get_by_text("by up to 1. h(123/450/786) = 2")).to_be_visible()  # as stored
        assert words(run_all(page)) == words(stored)
        yield page, asked


def test_the_playground_needs_neither_matplotlib_nor_scipy_nor_any_other_host(playground, servers):
    page, asked = playground
    assert evaluate(page, "__import__('sys').platform") == "emscripten"
    assert any("/numpy-" in address for address in asked)
    assert not [address for address in asked if "/matplotlib-" in address or "/scipy-" in address]
    hosts = {urlsplit(address.removeprefix("blob:")).netloc for address in asked}
    assert hosts == {urlsplit(server).netloc for server in servers}


def test_the_editors_and_the_player_answer(playground):
    page, _ = playground
    editor = page.locator(".hs-grid-editor")
    editor.get_by_label("Algorithm").select_option("Greedy")
    message = editor.get_by_role("status").last
    expect(message).to_have_text("The path costs 23, but the cheapest costs 21.")
    drag(page, editor.locator("canvas"), (0, 14), (7, 14), shape=(8, 18))
    expect(message).to_contain_text("No path")

    player = page.locator(".hs-player").first
    player.get_by_label("Step", exact=True).fill("1")
    expect(player.locator(".hs-sentence").first).to_contain_text("Expand (4, 1)")

    editor = page.locator(".hs-graph-editor")
    editor.get_by_label("h(A)").fill("7")
    expect(editor.locator(".hs-paths")).to_contain_text("S → B → T, cost 8")

    editor = page.locator(".hs-puzzle-editor")
    editor.get_by_label("Best move").click()
    expect(editor.get_by_role("status")).to_have_text("The goal is 9 moves away.")


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("while True: pass", "It was stopped in a loop"),
        ("return my_search(problem, h)", "It called itself until"),
        ("return astar(problem, h).path or None", "Passed: right on all"),
    ],
)
def test_a_pasted_search_is_diagnosed_and_the_kernel_lives(playground, body, verdict):
    code = f"def my_search(problem, h):\n    {body}\ndiagnose(my_search)"
    expect(paste(playground[0], "def my_search", code)).to_contain_text(verdict)
    assert evaluate(playground[0], "6 * 7") == "42"


def test_a_flood_of_printing_is_cut_short(playground):
    flood = "len([print('word ' * 200) for _ in range(20_000)])"
    printed = evaluate(playground[0], flood)
    assert printed.endswith("The rest is hidden.]") and len(printed) < 300_000
    assert evaluate(playground[0], "6 * 7") == "42"


def test_a_call_that_needs_matplotlib_says_how_to_fetch_it(playground):
    code = "from heuristics.views import axes\naxes()"
    expect(paste(playground[0], "def my_search", code)).to_contain_text("line `import matplotlib`")


def test_a_pasted_heuristic_is_audited_and_survives_a_reload(playground):
    page, _ = playground
    code = "mine = lambda b: sum(0 != t != g for t, g in zip(b, puzzle.goal))\naudit(puzzle, mine)"
    verdict = "Admissible and consistent: proved on all 181,440 states."
    expect(paste(page, "def my_heuristic", code)).to_contain_text(verdict)
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty", timeout=30_000)
    open_notebook(page, page.url)  # nobody has pressed Save
    assert code in [cell.source for cell in notebook_on(page).cells]
    expect(page.get_by_text(verdict)).to_be_visible()
    expect(page.get_by_text("Run the notebook to make it live.").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_link_from_the_playground_opens_a_lesson_at_its_heading_with_all_libraries(playground):
    page, asked = playground
    link = page.get_by_role("link", name="lesson 1")
    link.evaluate("(link) => (link.hash = 'Breadth-first-search')")
    with page.context.expect_page() as opened:
        link.click()
    with opened.value as lesson:
        lesson.set_viewport_size({"width": 1300, "height": 400})
        heading = lesson.get_by_role("heading", name="Breadth-first search", exact=True)
        expect(heading).to_be_in_viewport()
        for library in ("/matplotlib-", "/scipy-"):
            if not any(library in address for address in asked):
                page.context.wait_for_event("request", lambda r, name=library: name in r.url)


def test_a_crash_is_announced(playground):
    page, _ = playground  # the last test that may use its kernel
    expect(page.locator(".site-warning")).to_have_count(0)
    paste(page, "audit(puzzle", "import functools\nf = functools.cache(lambda n: f(n + 1))\nf(0)")
    expect(page.locator(".site-warning")).to_contain_text("Python has crashed")


def test_a_page_that_cannot_fetch_pyodide_says_so(browser, servers):
    with new_reader(browser) as (page, _):
        page.route(f"{servers[1]}**", lambda route: route.abort())
        page.goto(f"{servers[0]}lite/notebooks/index.html", wait_until="commit")
        expect(page.locator(".site-warning")).to_contain_text(f"cannot fetch {servers[1]}")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_unedited_and_gives_its_stored_outputs(browser, servers, path):
    if not FULL:
        pytest.skip("PYODIDE does not name a folder with the full distribution")
    name = path.relative_to(ROOT / "notebooks").as_posix()
    with new_reader(browser) as (page, _):
        open_notebook(page, f"{servers[0]}lite/notebooks/index.html?path={name}")
        notebook = run_all(page)
        assert int(evaluate(page, "__import__('pyodide_js')._module.HEAPU8.length")) < MOST_MEMORY
    if not path.name.startswith("16_"):  # `stress` starts programs, which a browser cannot
        assert words(notebook) == words(nbformat.read(path, 4))


def test_the_built_lock_file_leads_to_every_package_that_a_kernel_starts_with():
    lite = built("site", "make site") / "lite"
    config = json.loads((lite / "jupyter-lite.json").read_text("utf-8"))["jupyter-config-data"]
    settings = config["litePluginSettings"][KERNEL]
    address = settings["pyodideUrl"].removesuffix("pyodide.mjs")
    lock = json.loads((lite / LOCK).read_text("utf-8"))
    names = with_dependencies(lock, settings["loadPyodideOptions"]["packages"])
    for package in map(lock["packages"].get, names):
        assert package["file_name"].startswith(address) or (lite / package["file_name"]).is_file()
    assert {"numpy", "networkx", "anywidget", "matplotlib", "pillow", "scipy"} <= set(names)
    assert {"charset-normalizer", "openpyxl", "et-xmlfile"} <= set(names)  # for class lists


@pytest.mark.parametrize(
    ("remote", "page"),
    [
        ("https://example.org/class/search.git", "https://example.org/class/search"),
        ("https://me:token@example.org:8443/a/b/c/", "https://example.org:8443/a/b/c"),
        ("git@example.org:class/search.git", "https://example.org/class/search"),
        ("ssh://git@example.org:22/class/search.git", "https://example.org/class/search"),
        ("/home/me/search", ""),
        ("../search", ""),
        ("file:///home/me/search", ""),
        ("C:/courses/search", ""),
        ('https://example.org/"><b>', ""),
    ],
)
def test_a_git_remote_becomes_a_web_address_without_its_secrets(remote, page):
    assert web_address(remote) == page


def test_the_setting_comes_before_gits_origin(tmp_path, monkeypatch):
    monkeypatch.delenv("REPOSITORY", raising=False)
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    assert repository(tmp_path) == ""
    subprocess.run(["git", "-C", tmp_path, "remote", "add", "origin", "git@example.org:a/b.git"])
    assert repository(tmp_path) == "https://example.org/a/b"
    monkeypatch.setenv("REPOSITORY", " https://example.org/c/d ")
    assert repository(tmp_path) == "https://example.org/c/d"
    monkeypatch.setenv("REPOSITORY", "c/d")
    with pytest.raises(SystemExit, match="not an address"):
        repository(tmp_path)
