"""Runs a program in a Windows pseudo-console, which is how Windows Terminal runs it."""

import _winapi
import ctypes
import msvcrt
import os
import re
import subprocess
import sys
from ctypes import byref, c_size_t, c_uint32, c_void_p

import pyte

from tests.support.waiting import has_data, wait_until

COLUMNS, ROWS = 120, 30
_PSEUDO_CONSOLE_ATTRIBUTE = 0x20016
_EXTENDED_STARTUPINFO_PRESENT = 0x80000

# It stands in for a shell, which gives a program the console's handles and outlives Ctrl-C.
_SHELL = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
keyboard, display = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
os._exit(subprocess.call(sys.argv[1:], stdin=keyboard, stdout=display, stderr=display))
"""

kernel = ctypes.windll.kernel32


class _StartupInfo(ctypes.Structure):
    """STARTUPINFOEXW"""

    _fields_ = (
        ("size", c_uint32),
        ("names", c_void_p * 3),
        ("window", c_uint32 * 7),
        ("flags", c_uint32),
        ("reserved", c_void_p * 2),
        ("standard_handles", c_void_p * 3),
        ("attributes", c_void_p),
    )


class Console:
    def __init__(self, command):
        their_input, self._keyboard = os.pipe()
        self._display, their_output = os.pipe()
        self._console = c_void_p()
        for end in (their_input, their_output):
            os.set_inheritable(end, True)  # which Wine needs
        ends = [c_void_p(msvcrt.get_osfhandle(end)) for end in (their_input, their_output)]
        assert kernel.CreatePseudoConsole(ROWS << 16 | COLUMNS, *ends, 0, byref(self._console)) == 0
        os.close(their_input)
        os.close(their_output)
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._received = b""
        self._text = ""
        self._start([sys.executable, "-S", "-c", _SHELL, *command])

    def _start(self, command):
        attributes = ctypes.create_string_buffer(256)
        assert kernel.InitializeProcThreadAttributeList(attributes, 1, 0, byref(c_size_t(256)))
        attribute = c_size_t(_PSEUDO_CONSOLE_ATTRIBUTE), self._console, c_size_t(8)
        assert kernel.UpdateProcThreadAttribute(attributes, 0, *attribute, None, None)
        # The standard handles are null, so that ours are not passed on.
        startup = _StartupInfo(
            size=ctypes.sizeof(_StartupInfo),
            flags=subprocess.STARTF_USESTDHANDLES,
            attributes=ctypes.addressof(attributes),
        )
        line = ctypes.create_unicode_buffer(subprocess.list2cmdline(command))
        started = (c_void_p * 3)()  # PROCESS_INFORMATION
        options = None, None, False, _EXTENDED_STARTUPINFO_PRESENT, None, None
        assert kernel.CreateProcessW(None, line, *options, byref(startup), started)
        self._process = started[0]
        _winapi.CloseHandle(started[1])

    def close(self):
        if self._poll() is None:
            _winapi.TerminateProcess(self._process, 1)
        os.close(self._keyboard)
        os.close(self._display)
        kernel.ClosePseudoConsole(self._console)
        _winapi.CloseHandle(self._process)

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def text(self):
        """What is on the screen, and then all that was sent to it, with wrapped lines made whole.

        Wine's console does not know escape sequences, so its screen alone may be a jumble.
        """
        return self._text

    def wait_for(self, text):
        wait_until(lambda: text in self.text(), between=self._read, describe=self.text)

    def status(self):
        """Waits for the exit."""
        wait_until(lambda: self._poll() is not None, between=self._read, describe=self.text)
        return self._poll()

    def _poll(self):
        status = _winapi.GetExitCodeProcess(self._process)
        return None if status == _winapi.STILL_ACTIVE else status

    def _read(self, seconds):
        if has_data(self._display, seconds):
            data = os.read(self._display, 1 << 16)
            self._stream.feed(data)
            self._received += data
            sent = re.sub(rb"\x1b\[[?0-9;]*[a-zA-Z]|[\r\n]", b"", self._received)
            self._text = "".join(self._screen.display) + sent.decode(errors="replace")
