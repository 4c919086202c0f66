import shutil

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from tests.cli.program import DATA, ProgramTest

IMPORT = ["import-model", "plain", "--like", "model", "--out", "new"]


class ImportModelTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copyfile(DATA / "formats/1/gated.safetensors", self.folder / "model")
        self.weights = load_file(self.folder / "model")
        with safe_open(self.folder / "model", "numpy") as file:
            self.metadata = file.metadata()
        self.name = min(self.weights)

    def test_unchanged_weights_keep_their_id(self):
        save_file(self.weights, self.folder / "plain")
        self.assertEqual(self.objects(*IMPORT)[0]["id"], self.metadata["id"])

    def test_an_edited_model_is_refused_with_the_way_to_bring_it_in(self):
        self.weights[self.name] = self.weights[self.name] * np.float32(0.5)
        for metadata in [None, self.metadata]:
            save_file(self.weights, self.folder / "plain", metadata)
            self.assertIn(
                "import-model", self.refusal("analyze", "--model", "plain", "--moves", "")
            )
            self.assertNotEqual(self.objects(*IMPORT)[0]["id"], self.metadata["id"])
            np.testing.assert_equal(load_file(self.folder / "new"), self.weights)
            self.run_program("analyze", "--model", "new", "--moves", "", "--visits", 9)

    def test_each_fault_names_its_tensor(self):
        good = self.weights.pop(self.name)
        for tensors in [
            {},
            {self.name: good, self.name + "2": good},
            {self.name: good.flatten()[1:]},
            {self.name: good * np.nan},
            {self.name: good.astype(np.float64)},
        ]:
            save_file(self.weights | tensors, self.folder / "plain")
            self.assertRegex(self.refusal(*IMPORT), f"plain: .*{self.name}")
        self.assertFalse((self.folder / "new").exists())
