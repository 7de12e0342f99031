"""Write the site: index.html, service-worker.js, and one directory, named by its hash, with the rest."""

import base64
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import msgspec

from perceptron_app.hosts import worker
from perceptron_app.hosts.lazy_import import MODULE_SUFFIXES
from perceptron_app.hosts.plot import load_plot_assets
from perceptron_app.hosts.site import toolchain
from perceptron_app.hosts.site.archives import (
    group_by_package,
    list_files,
    split_files,
    write_archive,
    write_solid_archive,
)
from perceptron_app.hosts.site.opening import record_opening
from perceptron_app.hosts.site.toolchain import PROJECT_DIRECTORY, PYODIDE_DIRECTORY
from perceptron_app.model.assets import ASSET_DIRECTORY, PACKAGE_DIRECTORY
from perceptron_app.runtime.codec import encode_message
from perceptron_app.session.session import SessionConfig
from perceptron_app.view.templating import read_static_file, render_template

WORKER_ROOT = "/lab"  # as in app/web/worker/python.ts; the template cache is keyed by path
# Some static hosts have no media type for .mjs.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
PROGRESS_FILES = ("pyodide.asm.wasm", "stdlib.zip", "startup.zip")
SERVICE_WORKER = "service-worker.js"


def _get_staged_path(root: Path, path: Path) -> Path:
    """Where the worker has `path` of this checkout. As in the wheel, the assets are in the package."""
    parent = ASSET_DIRECTORY.parent if path.is_relative_to(ASSET_DIRECTORY) else PACKAGE_DIRECTORY
    return root / PACKAGE_DIRECTORY.name / path.relative_to(parent)


def _stage_sources(root: Path, initial_file: Path | None, lesson_directory: Path | None) -> None:
    ignore = shutil.ignore_patterns("__pycache__", "pictures", "notebook.js", "server.js")
    shutil.copytree(PROJECT_DIRECTORY / "perceptron_core", root / "perceptron_core", ignore=ignore)
    for directory in (PACKAGE_DIRECTORY, ASSET_DIRECTORY):
        shutil.copytree(directory, _get_staged_path(root, directory), ignore=ignore)
    toolchain.compile_sources(root)
    lesson_paths = lesson_directory.glob("*.toml") if lesson_directory else []
    copies = dict.fromkeys(lesson_paths, worker.ADDED_LESSON_DIRECTORY)
    if initial_file:
        copies[initial_file] = worker.INITIAL_FILE_DIRECTORY
    for path, directory in copies.items():
        _get_staged_path(root, directory).mkdir(exist_ok=True)
        shutil.copy(path, _get_staged_path(root, directory))


def _write_archives(directory: Path, root: Path, plot: Any) -> None:
    packages, module_list_path = toolchain.compile_packages(), root / "modules.txt"
    mounts = {WORKER_ROOT: root, "/packages": packages}
    arguments = f"{__package__}.record_startup", f"{WORKER_ROOT}/{module_list_path.name}"
    subprocess.run(toolchain.create_pyodide_command(mounts, *arguments), check=True)
    startup_modules = set(module_list_path.read_text(encoding="utf-8").split())
    module_list_path.unlink()

    stdlib_files, lazy_stdlib_files = split_files(
        list_files(toolchain.compile_standard_library()), startup_modules
    )
    startup_files, lazy_files = split_files(list_files(packages) | list_files(root), startup_modules)
    write_archive(directory / "stdlib.zip", stdlib_files)
    paths_by_archive = {}
    for name, files in group_by_package(lazy_stdlib_files | lazy_files).items():
        write_archive(directory / "packages" / f"{name}.zip", files)
        paths_by_archive[name] = [path for path in files if path.endswith(MODULE_SUFFIXES)]
    manifest_path = _get_staged_path(root, worker.MANIFEST_PATH)
    manifest_path.write_bytes(msgspec.json.encode(worker.Manifest(paths_by_archive, plot)))
    startup_files[manifest_path.relative_to(root).as_posix()] = manifest_path
    write_solid_archive(directory / "startup.zip", startup_files)


def _collect_licenses() -> str:
    wheel_directory = toolchain.install_wheels(toolchain.LOCK_PATH)
    texts = {
        "Perceptron Lab": (PROJECT_DIRECTORY / "LICENSE").read_text(encoding="utf-8"),
        "Pyodide": "MPL-2.0; it contains CPython (PSF-2.0). Source: https://github.com/pyodide/pyodide",
        "MarkupSafe": "BSD-3-Clause. Copyright 2010 Pallets.",
    }
    for path in sorted(wheel_directory.glob("*.dist-info/**/LICEN[CS]E*")):
        texts[path.relative_to(wheel_directory).as_posix()] = path.read_text(
            encoding="utf-8", errors="replace"
        )
    return "\n\n".join(f"===== {name} =====\n\n{text}" for name, text in texts.items())


def _escape_json(text: str) -> str:
    """For a script element."""
    return text.replace("<", "\\u003c")


def _hash_files(directory: Path, *texts: str) -> str:
    digest = hashlib.sha256("".join(texts).encode())
    for path in list_files(directory).values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _check_output_directory(directory: Path) -> None:
    is_site = (directory / SERVICE_WORKER).exists() and any(directory.glob("lab-*/startup.zip"))
    if directory.exists() and not is_site and (directory.is_file() or any(directory.iterdir())):
        raise FileExistsError(f"--output {directory} exists and is not a built site, so it is not replaced.")


def build_site(
    output_directory: Path, config: SessionConfig, initial_file: Path | None, lesson_directory: Path | None
) -> None:
    """`config` is the one loaded from `initial_file` and `lesson_directory`."""
    _check_output_directory(output_directory)
    assets, preview = load_plot_assets(), encode_message(record_opening(config))
    with tempfile.TemporaryDirectory() as temporary_directory:
        root, scripts, files = (Path(temporary_directory, name) for name in ("root", "scripts", "files"))
        subprocess.run(["node", "app/web/build-site.ts", scripts], cwd=PROJECT_DIRECTORY, check=True)
        _stage_sources(root, initial_file, lesson_directory)
        _write_archives(files, root, assets.plot)
        for source_name, name in PYODIDE_FILES.items():
            shutil.copyfile(PYODIDE_DIRECTORY / source_name, files / name)
        # Pyodide requires a lock file, but loads none of its packages.
        lock = json.loads((PYODIDE_DIRECTORY / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        (files / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
        shutil.copyfile(scripts / "worker.js", files / "worker.js")
        (files / "bokeh.min.js").write_text(assets.bokeh_script, encoding="utf-8")
        (files / "licenses.txt").write_text(_collect_licenses(), encoding="utf-8")

        script = (scripts / "site.js").read_text(encoding="utf-8")
        directory_name = f"lab-{_hash_files(files, script, preview)}"
        page = render_template(
            "hosts/site.html",
            directory_name=directory_name,
            download_bytes=sum((files / name).stat().st_size for name in PROGRESS_FILES),
            plot=_escape_json(json.dumps(assets.plot)),  # not `tojson`: Bokeh depends on the key order
            preview=_escape_json(preview),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            style=read_static_file("app.css"),
        )
        # The service worker caches this copy, which unlike index.html cannot be of another deployment.
        (files / "page.html").write_text(page, encoding="utf-8", newline="")
        deployment = json.dumps({"directory": directory_name, "paths": [*list_files(files)]})
        service_worker = (scripts / SERVICE_WORKER).read_text(encoding="utf-8")

        shutil.rmtree(output_directory, ignore_errors=True)
        shutil.copytree(files, output_directory / directory_name)
        shutil.copyfile(files / "page.html", output_directory / "index.html")
        (output_directory / SERVICE_WORKER).write_text(
            f"const DEPLOYMENT = {deployment};\n{service_worker}", encoding="utf-8"
        )
        (output_directory / ".nojekyll").touch()  # Jekyll would omit the names that start with "_"
