"""report.html in a real browser."""

import base64
import re

from browser import Browser
from common import KitTest

SHOWN = "e.checkVisibility() && e.dataset.cable"


class Report(KitTest):
    def setUp(self):
        super().setUp()
        self.browser = self.enterContext(Browser(self.folder / "profile"))
        self.browser.resize(1280, 900)
        self.open("nak")

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])

    def open(self, kit):
        self.browser.open(self.folder / kit / "report.html")

    def ids(self, **ends):
        return [cable["id"] for cable in self.cables("nak") if ends.items() <= cable.items()]

    def test_it_loads_nothing_else_and_shows_names_as_text(self):
        self.open("awkward")
        urls = [sent["request"]["url"] for sent in self.browser.seen("Network.requestWillBeSent")]
        self.assertEqual([url for url in urls if not url.startswith(("data:", "file:"))], [])
        self.assertEqual(self.browser.each("h1"), ['lab <b>&"'])
        rows = self.browser.each("label", "({...e.dataset, id: e.dataset.cable, cable: undefined})")
        self.assertEqual(rows, self.cables("awkward"))
        self.assertIn('<b>&" eth1', self.browser.each("label b"))

    def test_ticks_survive_a_reload_and_stay_with_their_design(self):
        for cable in ("C0002", "C0200", "C0003", "C0003"):
            self.browser.click(f"[data-cable={cable}]")
        self.open("awkward")
        self.assertEqual(self.browser.each("#done"), ["0 of 12"])
        self.open("nak")
        self.assertEqual(self.browser.each("label:has(:checked)", "e.dataset.cable"), ["C0002", "C0200"])
        self.assertEqual(self.browser.each("#done"), ["2 of 256"])
        self.browser.value("confirm = () => true")
        self.browser.click("#clear")
        self.open("nak")
        self.assertEqual(self.browser.each("#done"), ["0 of 256"])

    def test_picking_a_node_or_switch_highlights_its_cables(self):
        self.browser.each("#node", "(e.value = 'n9', e.dispatchEvent(new Event('change')))")
        self.assertEqual(self.browser.each("label.picked", SHOWN), self.ids(node="9"))
        lit = self.browser.each("details[open] .part:has(path)", "getComputedStyle(e).opacity")
        self.assertEqual((lit.count("1"), len(lit)), (4, 256))
        self.browser.click('svg [class="part s3"]')
        self.assertEqual(list(filter(None, self.browser.each("label", SHOWN))), self.ids(switch="3"))
        self.assertEqual(self.browser.each("select", "e.value"), ["", "s3"])
        self.browser.click('svg [class="part s3 picked"]')
        self.assertEqual(self.browser.each(".picked"), [])

    def test_it_fits_a_phone(self):
        self.browser.resize(360, 740)
        for kit in ("nak", "awkward"):
            self.open(kit)
            self.browser.click("[data-cable=C0004]")
            self.assertEqual(self.browser.each("html", "e.scrollWidth"), [360])
            [height] = self.browser.each("label:has(:checked)", "e.offsetHeight")
            self.assertGreaterEqual(height, 44)

    def test_it_prints_every_cable_even_while_one_node_is_picked(self):
        self.browser.click('svg [class="part n9"] text')
        (self.folder / "a.pdf").write_bytes(base64.b64decode(self.browser.send("Page.printToPDF")["data"]))
        text = self.call("pdftotext", "a.pdf", "-")
        self.assertCountEqual(re.findall(r"C\d{4}", text), self.ids())
        self.assertIn("switch faceplates", text)
        self.assertLessEqual(text.count("\f"), 12)
