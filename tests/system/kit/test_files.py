"""The label sheets as Poppler reads them, and the other files as XML parsers and Graphviz do."""

import json
from collections import defaultdict
from xml.etree import ElementTree

from common import FNN, KitTest

INCH, MM = 72, 72 / 25.4
# The unit, then the label's size, the grid, the margin and the pitch: each across, then down.
SHEETS = {
    "avery-5160": (INCH, (2.625, 1), (3, 10), (0.1875, 0.5), (2.75, 1)),
    "avery-5163": (INCH, (4, 2), (2, 5), (0.15625, 0.5), (4.1875, 2)),
    "avery-5167": (INCH, (1.75, 0.5), (4, 20), (0.28125, 0.5), (2.0625, 0.5)),
    "avery-l7160": (MM, (63.5, 38.1), (3, 7), (7.2, 15.15), (66.04, 38.1)),
    "avery-l7163": (MM, (99.06, 38.1), (2, 7), (4.67, 15.15), (101.6, 38.1)),
    "avery-l7651": (MM, (38.1, 21.17), (5, 13), (4.67, 10.9), (40.64, 21.17)),
    "panduit-s100x225yaj": (INCH, (1, 0.75), (8, 4), (0.25, 1), (1, 2.25)),
    "50x12mm": (MM, (50, 12), (1, 1), (0, 0), (50, 12)),
}


class Labels(KitTest):
    def read_cells(self, kit, sheet, *flags):
        """The text of each label by page, row and column. Fails if a word is near an edge."""
        self.call(FNN, "labels", kit, "--sheet", sheet, *flags)
        pages = ElementTree.fromstring(self.call("pdftotext", "-bbox", "labels.pdf", "-"))
        unit, size, grid, margin, pitch = SHEETS[sheet]
        cells = defaultdict(list)
        for number, page in enumerate(pages.iterfind(".//{*}page")):
            for word in page:
                place = []
                for axis, letter in enumerate("xy"):
                    low, high = (float(word.get(letter + end)) for end in ("Min", "Max"))
                    index, within = divmod(low - margin[axis] * unit, pitch[axis] * unit)
                    clear = min(within, size[axis] * unit - (within + high - low))
                    self.assertIn(index, range(grid[axis]), (sheet, word.text))
                    self.assertGreater(clear, 1.3 * MM, (sheet, word.text))
                    place.append(int(index))
                cells[number, place[1], place[0]].append((float(word.get("yMax")), low, word))
        order = lambda found: (round(found[0], 1), float(found[2].get("xMin")))
        return {
            cell: " ".join(found[2].text for found in sorted(words, key=order))
            for cell, words in cells.items()
        }

    def test_every_word_lies_inside_its_label_on_every_sheet(self):
        listed = self.call(FNN, "labels", "--help").split("Sheets:")[1].split("Examples")[0]
        self.assertEqual(listed.replace(",", " ").split(), list(SHEETS)[:-1])
        for sheet, (_, _, (columns, rows), _, _) in SHEETS.items():
            cells = self.read_cells("nak", sheet)
            self.assertEqual(sum(page == 0 for page, _, _ in cells), columns * rows)
            self.read_cells("awkward", sheet, "--start", str(columns * rows))

    def test_each_cable_has_a_label_for_each_end(self):
        for kit in ("nak", "awkward"):
            cells = self.read_cells(kit, "avery-5160", "--kind", "cables")
            titled = lambda kind, name: f"{kind} {name}" if name.isdigit() else name
            expected = []
            for cable in self.cables(kit):
                node = f"{titled('node', cable['node'])} {cable['nic']}"
                switch = f"{titled('switch', cable['switch'])} port {cable['port']}"
                expected += [f"{node} to {switch} {cable['id']}", f"{switch} to {node} {cable['id']}"]
            self.assertEqual([cells[cell].split(" · ")[0] for cell in sorted(cells)], expected)

    def test_nak_takes_512_labels_on_18_pages_with_embedded_fonts(self):
        self.assertEqual(len(self.read_cells("nak", "avery-5160", "--kind", "cables")), 512)
        self.assertRegex(self.call("pdfinfo", "labels.pdf"), r"Pages: +18\n")
        fonts = self.call("pdffonts", "labels.pdf").splitlines()[2:]
        self.assertEqual([font.split()[-5] for font in fonts], ["yes", "yes"])
        self.assertEqual(len(self.call("pdfimages", "-list", "labels.pdf").splitlines()), 2)

    def test_the_test_page_has_a_true_ruler(self):
        self.call(FNN, "labels", "nak", "--test-page")
        page = ElementTree.fromstring(self.call("pdftotext", "-bbox", "labels.pdf", "-"))
        marks = [word for word in page.iterfind(".//{*}word") if word.text in ("40", "90")]
        for key in ("xMin", "yMin"):
            places = [float(mark.get(key)) for mark in marks]
            self.assertTrue(any(abs(a - b - 50 * MM) < 0.05 for a in places for b in places))


class OtherFiles(KitTest):
    def test_diagrams_are_well_formed_and_hold_the_names_as_text(self):
        names = {cable["node"] for cable in self.cables("awkward")}
        for view in ("diagram", "grid", "pairs", "racks", "faceplates"):
            tree = ElementTree.parse(self.folder / "awkward" / f"{view}.svg")
            texts = {text.text.removeprefix("node ") for text in tree.iterfind(".//{*}text")}
            self.assertLessEqual(names, texts, view)

    def test_graphviz_reads_the_same_cables(self):
        graph = json.loads(self.call("dot", "-Tdot_json", "awkward/topology.dot"))
        name = lambda index: graph["objects"][index]["name"]
        edges = [(name(e["tail"]), e["tailport"], name(e["head"]), e["headport"]) for e in graph["edges"]]
        cables = [(c["node"], c["nic"], c["switch"], c["port"]) for c in self.cables("awkward")]
        self.assertCountEqual(edges, cables)
