import copy
import unittest
from pathlib import Path

import yaml
from compatible import breaks

SPEC = yaml.safe_load(Path("openapi.yaml").read_text())


def breaks_after(change):
    spec = copy.deepcopy(SPEC)
    change(spec["paths"], spec["components"]["schemas"])
    return list(breaks(SPEC, spec))


class Compatible(unittest.TestCase):
    def test_additions_pass(self):
        def add(paths, schemas):
            paths["/v1/more/{id}"] = paths["/v1/sessions/{id}"]
            schemas["State"]["properties"]["more"] = {"type": "string"}
            schemas["SessionRequest"]["properties"]["rows"]["maximum"] = 512

        self.assertEqual(breaks_after(add), [])

    def test_each_kind_of_break_is_found(self):
        for change in [
            lambda paths, _: paths.pop("/v1/maps"),
            lambda paths, _: paths["/v1/leaderboard"]["get"]["parameters"].pop(),
            lambda paths, _: paths["/v1/sessions"]["post"]["requestBody"].update(required=True),
            lambda paths, _: paths["/v1/maps"]["get"].update(security=[{"bearer": []}]),
            lambda _, schemas: schemas["Standing"]["properties"].pop("wins"),
            lambda _, schemas: schemas["Optimum"]["required"].pop(),
            lambda _, schemas: schemas["State"]["properties"]["turn"].update(type="string"),
            lambda _, schemas: schemas["MoveRequest"].update(required=["turn"]),
            lambda _, schemas: schemas["SessionRequest"]["properties"]["rows"].update(maximum=9),
            lambda _, schemas: schemas["Direction"]["enum"].pop(),
            lambda _, schemas: schemas["Status"]["enum"].append("paused"),
            lambda _, schemas: schemas["SessionRequest"]["properties"]["map"].update(enum=["hall"]),
            lambda paths, _: paths["/healthz"]["get"]["responses"]["200"]["content"].clear(),
        ]:
            self.assertNotEqual(breaks_after(change), [])
