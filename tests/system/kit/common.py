"""Runs fnn in a scratch folder that holds the kits of NAK and of the fixture with awkward names."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
FNN = Path(os.environ.get("FNN", PROJECT / "target/debug/fnn")).resolve()


class KitTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.call(FNN, "export", PROJECT / "designs/nak-2010.txt", "-o", "nak")
        self.call(FNN, "export", PROJECT / "tests/fixtures/design-v1.json", "-o", "awkward")

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def cables(self, kit):
        return json.loads((self.folder / kit / "design.json").read_bytes())["cables"]
