import unittest
from pathlib import Path

import yaml
from compatible import alternatives, resolved

SPEC = yaml.safe_load(Path("openapi.yaml").read_text())
SCHEMAS = resolved(SPEC["components"]["schemas"], SPEC)


class Spec(unittest.TestCase):
    def test_an_optional_field_of_a_request_may_be_null(self):
        optional = {
            f"{name}.{field}": alternatives(schema)
            for name, request in SCHEMAS.items()
            if request.get("additionalProperties") is False
            for field, schema in request["properties"].items()
            if field not in request.get("required", [])
        }
        self.assertIn("SessionRequest.fuel", optional)
        self.assertEqual([field for field, kinds in optional.items() if "null" not in kinds], [])

    def test_a_set_that_may_grow_lists_its_values_and_stays_open(self):
        for name, field, value in [
            ("State", "reason", "hit_wall"),
            ("Record", "reason", "bot_timeout"),
            ("Problem", "code", "turn_conflict"),
            ("Hint", "goal", "control_room"),
        ]:
            schema = SCHEMAS[name]["properties"][field]
            self.assertNotIn("enum", schema)
            self.assertIn(f"`{value}`", schema["description"])
