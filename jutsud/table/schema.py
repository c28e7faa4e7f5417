"""The JSON Schema for completion in editors.

After a change to the model: `python -m jutsud.table.schema > jutsus.schema.json`.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from jutsud.table.model import Table
from jutsud.table.values import ANCHORS_PREFIX


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # a title would be the field's name in code, not in the file


def schema_text() -> str:
    schema = Table.model_json_schema(schema_generator=_Generator)
    schema["patternProperties"] = {f"^{ANCHORS_PREFIX}": {}}
    schema["$defs"]["Settings"]["properties"]["pause_hotkey"]["default"] = "+".join(
        Table().settings.pause_hotkey or ()
    )
    return json.dumps({"$schema": _Generator.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
