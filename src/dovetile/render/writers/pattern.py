"""One repeat of a tiling as an SVG pattern."""

from xml.etree import ElementTree

from dovetile.render.scene import Scene
from dovetile.render.writers import svg

_SVG = "http://www.w3.org/2000/svg"


def as_pattern(scene: Scene, cell_mm: float | None = None) -> str:
    """An SVG of exactly one repeat, filled with a pattern that other drawings can use as ``url(#tiling)``."""
    ElementTree.register_namespace("", _SVG)
    repeat = ElementTree.fromstring(svg.to_svg(scene))
    size = {side: str(max(1, round(float(repeat.attrib[side])))) for side in ("width", "height")}
    whole = ElementTree.Element(repeat.tag, size, viewBox=f"0 0 {size['width']} {size['height']}", role="img")
    if cell_mm:
        _, _, width, height = scene.bounds()
        whole.set("width", f"{svg.number(width * cell_mm)}mm")
        whole.set("height", f"{svg.number(height * cell_mm)}mm")
        whole.set("preserveAspectRatio", "none")
    ElementTree.SubElement(whole, "title").text = scene.title
    pattern = ElementTree.SubElement(ElementTree.SubElement(whole, "defs"), "pattern", size, id="tiling")
    # Whole pixels, at the price of a slight stretch, leave no hairline between repeats.
    pattern.attrib |= {"patternUnits": "userSpaceOnUse", "preserveAspectRatio": "none"}
    pattern.set("viewBox", repeat.attrib["viewBox"])
    pattern.extend(repeat)
    ElementTree.SubElement(whole, "rect", size, fill="url(#tiling)")
    return ElementTree.tostring(whole, encoding="unicode") + "\n"
