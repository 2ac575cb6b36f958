"""Reading Moving AI maps: as they are saved, damaged, and far too large."""

import random
import subprocess
import sys

import pytest

from heuristics.domains.grid import Grid, reading

MAP = "type octile\nheight 2\nwidth 4\nmap\n.@GT\nSWO.\n"
FREE = [[True, False, True, False], [True, False, False, True]]


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "test.map"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return Grid.read(file)

    return read


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.strip(),
        "\ufeff" + MAP.replace("\n", "\r\n") + "\r\n\r\n",
        MAP.replace("\n", "\r"),
        MAP.replace("\n", " \n\n").replace(" ", "\t"),
        MAP.upper(),
        MAP.lower(),
        MAP.replace("height 2\nwidth 4", "width ４\nheight ２"),
    ],
)
def test_a_map_however_it_was_saved(read, text):
    terrain = read(text)
    assert terrain.free.tolist() == FREE
    assert terrain.diagonal and terrain.unit_cost


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a Moving AI map"),
        ("version 1\n0 a.map 4 2 0 0 1 1 1.4", "not a Moving AI map"),
        (MAP.replace("width", "height"), "not a Moving AI map"),
        (MAP.replace("height 2", "height 3"), "promises 3 rows of 4, but has 2"),
        (MAP.replace("height 2", "height 0"), "not 0 x 4"),
        (MAP.replace("SWO.", "SWO"), "row 1 has 3 cells"),
        (MAP.replace("W", "?"), r"Cell \(1, 1\) holds '\?'"),
        (MAP.encode().replace(b"W", b"\xff"), r"Cell \(1, 1\)"),
    ],
)
def test_a_fault_is_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_damage_gives_a_grid_or_a_value_error(read):
    rng, outcomes = random.Random(0), set()
    scraps = [b"", b"\n", b"\0", b"\xff", b"-", b"9" * 5000, b" ", b"/", b",", b".", b"@", b"map\n"]
    scraps += [mark.encode() for mark in "ß²٣İıſ…\u2028"]
    for _ in range(2000):
        content = bytearray(MAP.encode())
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(content) + 1)
            content[place : place + rng.choice([0, 1, 1, 9])] = rng.choice(scraps)
        try:
            outcomes.add(read(bytes(content)).shape)
        except ValueError:
            outcomes.add("refused")
    assert outcomes == {(2, 4), "refused"}


def test_a_huge_file_is_not_read_to_its_end(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CELLS", 100)
    with pytest.raises(ValueError, match="too large"):
        read(MAP + "....\n" * 100)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
@pytest.mark.parametrize(("side", "message"), [(10**9, "25,000,000 cells"), (5000, "promises")])
def test_a_huge_header_is_refused_under_a_memory_cap(tmp_path, side, message):
    file = tmp_path / "huge.map"
    file.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n....\n")
    program = """
import resource, sys
from heuristics.domains.grid import Grid
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150_000_000,) * 2)
Grid.read(sys.argv[1])
"""
    done = subprocess.run([sys.executable, "-c", program, file], capture_output=True, text=True)
    last_line = done.stderr.splitlines()[-1]
    assert last_line.startswith("ValueError") and message in last_line
