"""Runs the real program on a pseudo-terminal, and reads its screen through libvterm.

The terminal can claim to show pictures, and can stand at the far end of a slow connection.
"""

import collections
import ctypes
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

COLUMNS, LINES = 120, 36
CELL_WIDTH, CELL_HEIGHT = 10, 20
PATIENCE = 60  # seconds

# What libvterm does not handle: pictures, with the cursor's move before them, and queries.
STRING_OR_QUERY = re.compile(rb"(?:\033\[(\d+);(\d+)H)?\033([_P][^\033]*|\]11;\?)\033\\|\033\[(c|16t)")
UNFINISHED = re.compile(rb"(\033\[[\d;]*H?)?(\033([_P\]][^\033\a]*\033?)?)?\Z")
PICTURE_SIZE = re.compile(rb'(?:_Ga=T.*?,s=|P0;1;0q"1;1;)(\d+)(?:,v=|;)(\d+)')


class Area(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("top", "bottom", "left", "right")]


class Terminal:
    def __init__(self, arguments: str, graphics: str = "none", bits_a_second: float = 1e12) -> None:
        self.graphics, self.bytes_a_second = graphics, bits_a_second / 8
        self.on_the_way, self.unfinished, self.delivered_at = b"", b"", 0.0
        self.redrawn: collections.Counter[tuple[int, int]] = collections.Counter()  # for each cell
        self.library = ctypes.CDLL("libvterm.so.0")
        self.library.vterm_new.restype = self.library.vterm_obtain_screen.restype = ctypes.c_void_p
        self.vterm = ctypes.c_void_p(self.library.vterm_new(LINES, COLUMNS))
        self.library.vterm_set_utf8(self.vterm, 1)
        self.screen = ctypes.c_void_p(self.library.vterm_obtain_screen(self.vterm))
        self.library.vterm_screen_reset(self.screen, 1)
        self.bytes_read = 0

        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (LINES, COLUMNS))
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            ["mlpscope", *arguments.split()], stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"})
        os.close(slave)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: Any) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        self.library.vterm_free(self.vterm)

    def read(self, timeout: float) -> None:
        if select.select([self.master], [], [], 0.001 if self.on_the_way else timeout)[0]:
            if not self.on_the_way:
                self.delivered_at = time.perf_counter()
            self.on_the_way += os.read(self.master, 1 << 20)
        count = int((time.perf_counter() - self.delivered_at) * self.bytes_a_second)
        self.delivered_at += count / self.bytes_a_second
        self.bytes_read += len(self.on_the_way[:count])
        data, self.on_the_way = self.unfinished + self.on_the_way[:count], self.on_the_way[count:]
        last_two = max(data.rfind(b"\033", 0, max(data.rfind(b"\033"), 0)), 0)
        rest = UNFINISHED.search(data, max(last_two - 16, 0))
        assert rest
        self.unfinished = rest[0]
        text = STRING_OR_QUERY.sub(self.take, data[:rest.start()])
        self.library.vterm_input_write(self.vterm, text, ctypes.c_size_t(len(text)))

    def take(self, match: re.Match[bytes]) -> bytes:
        """Answers a query, or counts a picture."""
        row, column, string, query = match.groups(b"")
        if size := PICTURE_SIZE.match(string):
            self.redrawn.update((int(row) + y, int(column) + x) for y in range(int(size[2]) // CELL_HEIGHT)
                                for x in range(int(size[1]) // CELL_WIDTH) if (int(column) + x) % 8 == 0)
        elif query == b"c":
            self.press("\033[?62;4c" if self.graphics == "sixel" else "\033[?62c")
        elif query:
            self.press(f"\033[6;{CELL_HEIGHT};{CELL_WIDTH}t")
        elif string.startswith(b"]"):
            self.press("\033]11;rgb:12/12/12\033\\")
        elif b"a=q" in string[:40] and self.graphics == "kitty":
            self.press("\033_Gi=31;OK\033\\")
        return b""

    def find(self, pattern: str) -> str:
        """What the pattern's group matches on the screen, or nothing."""
        text = ctypes.create_string_buffer(4 * (COLUMNS + 1) * LINES)
        self.library.vterm_screen_get_text(self.screen, text, ctypes.c_size_t(len(text)),
                                           Area(0, LINES, 0, COLUMNS))
        match = re.search(pattern, text.value.decode(errors="replace"))
        return match[1] if match else ""

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.perf_counter() + PATIENCE
        while not condition():
            if time.perf_counter() > deadline:
                sys.exit("the screen never showed what was expected:\n" + self.find("(?s)(.*)"))
            self.read(1)

    def watch(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    def press(self, key: str) -> None:
        os.write(self.master, key.encode())

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
