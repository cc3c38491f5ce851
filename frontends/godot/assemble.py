"""Packs the add-on and its demo into zips: assemble.py BUILD_FOLDER CJSON_SOURCE"""

import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIBRARIES = {"linux": "libweft.so", "windows": "libweft.dll"}


def files_in(folder: Path, prefix: str) -> dict[str, Path]:
    return {prefix + path.relative_to(folder).as_posix(): path
            for path in sorted(folder.rglob("*")) if path.is_file()}


def write_zip(path: Path, files: dict[str, Path], prefix: str = "") -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, source in files.items():
            archive.write(source, prefix + name)
    print(f"dev: built {path}", file=sys.stderr)


def main() -> None:
    build, cjson = map(Path, sys.argv[1:])
    addon = files_in(HERE / "addon", "addons/weft/")
    addon["addons/weft/LICENSE"] = HERE.parents[1] / "LICENSE"
    addon["addons/weft/bin/LICENSE.cJSON"] = cjson / "LICENSE"
    for system, name in LIBRARIES.items():
        addon[f"addons/weft/bin/{name}"] = build / system / "frontends/godot/extension" / name
    write_zip(build / "weft-godot.zip", addon)
    write_zip(build / "weft-demo.zip", addon | files_in(HERE / "demo", ""), "weft-demo/")


if __name__ == "__main__":
    main()
