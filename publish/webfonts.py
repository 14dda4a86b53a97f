"""Cut the Korean font down to the characters that the site uses."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from publish import BUILD, FONTS

CACHE = BUILD / "fonts"
WEIGHTS = ["Regular", "Bold"]
# The OFL reserves the name Pretendard for unmodified files.
FAMILY = "Book Sans"


def write(text: str, folder: Path) -> None:
    characters = "".join(sorted(set(text) | set(map(chr, range(32, 127)))))
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        subsets = list(pool.map(lambda weight: _subset(weight, characters), WEIGHTS))
    for weight, subset in zip(WEIGHTS, subsets, strict=True):
        shutil.copyfile(subset, folder / f"book-{weight.lower()}.woff2")
    shutil.copyfile(FONTS / "OFL.txt", folder / "book-OFL.txt")
    # Browsers fetch the whole font only for a character outside the subset, as in a query.
    shutil.copyfile(FONTS / "Pretendard-Regular.otf", folder / "Pretendard-Regular.otf")
    for outdated in set(CACHE.iterdir()) - set(subsets):
        outdated.unlink()


def _subset(weight: str, characters: str) -> Path:
    source = FONTS / f"Pretendard-{weight}.otf"
    key = hashlib.sha256(source.read_bytes() + characters.encode("utf-8")).hexdigest()[:16]
    path = CACHE / f"{key}.woff2"
    if not path.exists():
        from fontTools import subset  # Slow to import, and most builds do not need it.

        options = subset.Options(
            flavor="woff2",
            hinting=False,
            layout_features=["tnum"],
            name_IDs=[0, 1, 2, 4, 6, 13, 14],
        )
        font = subset.load_font(str(source), options)
        cutter = subset.Subsetter(options)
        cutter.populate(text=characters)
        cutter.subset(font)
        postscript_name = f"{FAMILY.replace(' ', '')}-{weight}"
        for record in font["name"].names:
            record.string = {1: FAMILY, 4: f"{FAMILY} {weight}", 6: postscript_name}.get(
                record.nameID, record.string
            )
        outlines = font["CFF "].cff
        outlines.fontNames = [postscript_name]
        outlines[0].FullName = outlines[0].FamilyName = FAMILY
        subset.save_font(font, str(path.with_suffix(".part")), options)
        path.with_suffix(".part").replace(path)
    return path
