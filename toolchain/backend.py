"""The build backend: scikit-build-core's, given a compiler from PyPI where the system has none.

That compiler is zig. It is always used on Windows, because MSVC cannot build the kernels. To use it
elsewhere, or to build for another platform, set HASHLIFE_ZIG_TARGET to one of zig's targets.
"""

import importlib.resources
import os
import platform
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from scikit_build_core import build as scikit_build
from scikit_build_core.build import (  # noqa: F401 - these hooks need no compiler
    build_sdist,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

Settings = dict[str, str | list[str]]

HERE = Path(__file__).resolve().parent

# Each release of zig changes the options that it takes, so this is the one that is tested.
ZIG_REQUIREMENT = "ziglang==0.15.2"
ZIG_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64", "win32": "x86", "i686": "x86"}


def get_requires_for_build_wheel(config_settings: Settings | None = None) -> list[str]:
    return _compiler_requirements() + scikit_build.get_requires_for_build_wheel(config_settings)


def get_requires_for_build_editable(config_settings: Settings | None = None) -> list[str]:
    return _compiler_requirements() + scikit_build.get_requires_for_build_editable(config_settings)


def build_wheel(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = _compiler_settings() | (config_settings or {})
    return scikit_build.build_wheel(wheel_directory, settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Settings | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = _compiler_settings() | (config_settings or {})
    return scikit_build.build_editable(wheel_directory, settings, metadata_directory)


def _compiler_requirements() -> list[str]:
    _require_python_headers()
    if _system_compiler():
        return []
    _use_ninja()
    return [ZIG_REQUIREMENT]


def _compiler_settings() -> Settings:
    if compiler := _system_compiler():
        os.environ["CXX"] = compiler
        return {}
    _use_ninja()
    try:
        zig = importlib.resources.files("ziglang") / ("zig.exe" if _is_windows() else "zig")
    except ModuleNotFoundError:
        sys.exit(f"This build needs a compiler. Run `pip install {ZIG_REQUIREMENT}` first.")
    return {
        "cmake.define.CMAKE_TOOLCHAIN_FILE": (HERE / "zig.cmake").as_posix(),
        "cmake.define.ZIG": Path(str(zig)).as_posix(),
        "cmake.define.ZIG_TARGET": os.environ.get("HASHLIFE_ZIG_TARGET") or _own_zig_target(),
    }


def _require_python_headers() -> None:
    """Some Linux distributions package these apart from Python, and PyPI does not have them."""
    folder = sysconfig.get_path("include")
    if not Path(folder, "Python.h").exists():
        sys.exit(
            f"hashlife cannot be compiled for this Python, which has no Python.h in {folder}.\n"
            "Install its headers (python3-dev on Debian and Ubuntu, python3-devel on Fedora), "
            "or install a wheel of hashlife."
        )


def _system_compiler() -> str | None:
    """The command of the first compiler here that can build the core, unless zig must be used."""
    if _is_windows() or os.environ.get("HASHLIFE_ZIG_TARGET"):
        return None
    chosen = os.environ.get("CXX")
    return next(filter(_is_suitable, [chosen] if chosen else ["c++", "g++", "clang++"]), None)


def _is_suitable(compiler: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = [*shlex.split(compiler), "-std=c++20", "-pthread", str(HERE / "probe.cpp")]
        try:
            done = subprocess.run([*command, "-o", f"{folder}/probe"], capture_output=True)
        except OSError:
            return False
    return done.returncode == 0


def _use_ninja() -> None:
    """On Windows, CMake would otherwise look for Visual Studio."""
    os.environ["CMAKE_GENERATOR"] = "Ninja"


def _is_windows() -> bool:
    return sys.platform == "win32"


def _own_zig_target() -> str:
    # On Windows, a Python for x86-64 may be running on ARM, and the module must match the Python.
    name = sysconfig.get_platform().removeprefix("win-") if _is_windows() else platform.machine()
    processor = ZIG_PROCESSORS.get(name, name)
    if _is_windows():
        return f"{processor}-windows-gnu"
    if sys.platform == "darwin":
        return f"{processor}-macos"
    if platform.libc_ver()[0] == "glibc":
        return f"{processor}-linux-gnu.2.17"
    return f"{processor}-linux-musl"
