"""Which compiler the build takes. `.ci/wheels` runs real builds."""

import importlib.util
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

pytest.importorskip("scikit_build_core")

ROOT = Path(__file__).parents[2]

needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="Windows always uses zig")


@pytest.fixture
def backend(monkeypatch, tmp_path):
    """The backend, where the only programs are those in tmp_path. A build gives its settings."""
    spec = importlib.util.spec_from_file_location("backend", ROOT / "toolchain/backend.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("CXX", "CMAKE_GENERATOR", "HASHLIFE_ZIG_TARGET"):
        monkeypatch.setenv(name, "")  # This has it restored afterwards.
        monkeypatch.delenv(name)
    monkeypatch.setattr(module.scikit_build, "build_wheel", lambda _, settings, __: settings)
    (tmp_path / "ziglang").mkdir()
    (tmp_path / "ziglang/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    yield module
    sys.modules.pop("ziglang", None)


def add_compiler(path, works):
    path.write_text(f"#!/bin/sh\nexit {0 if works else 1}\n")
    path.chmod(0o755)


def takes_zig(backend):
    is_required = backend.ZIG_REQUIREMENT in backend.get_requires_for_build_wheel()
    assert is_required == ("cmake.define.ZIG" in backend.build_wheel("dist"))
    return is_required


def test_with_no_programs_everything_comes_from_pypi(backend):
    assert takes_zig(backend)
    requirements = " ".join(backend.get_requires_for_build_wheel())
    assert "cmake" in requirements
    assert "ninja" in requirements


@needs_scripts
def test_the_first_suitable_compiler_is_used(backend, tmp_path):
    add_compiler(tmp_path / "c++", works=False)
    assert takes_zig(backend)
    add_compiler(tmp_path / "clang++", works=True)
    assert not takes_zig(backend)
    assert backend.os.environ["CXX"] == "clang++"


@needs_scripts
def test_cxx_names_the_only_compiler_to_try(backend, tmp_path, monkeypatch):
    add_compiler(tmp_path / "c++", works=True)
    monkeypatch.setenv("CXX", "chosen --option")
    assert takes_zig(backend)
    add_compiler(tmp_path / "chosen", works=True)
    assert not takes_zig(backend)


@pytest.mark.parametrize(
    ("name", "target"), [("win-amd64", "x86_64-windows-gnu"), ("win-arm64", "aarch64-windows-gnu")]
)
def test_windows_takes_zig_though_it_has_a_compiler(backend, tmp_path, name, target):
    add_compiler(tmp_path / "c++", works=True)
    backend.sys = SimpleNamespace(platform="win32")
    backend.sysconfig = SimpleNamespace(get_platform=lambda: name, get_path=sysconfig.get_path)
    assert takes_zig(backend)
    settings = backend.build_wheel("dist")
    assert settings["cmake.define.ZIG_TARGET"] == target
    assert settings["cmake.define.ZIG"].endswith("/zig.exe")
    assert backend.os.environ["CMAKE_GENERATOR"] == "Ninja"


def test_a_python_without_headers_is_told_what_to_install(backend, tmp_path):
    backend.sysconfig = SimpleNamespace(get_path=lambda _: tmp_path)
    with pytest.raises(SystemExit, match="python3-dev"):
        backend.get_requires_for_build_wheel()
