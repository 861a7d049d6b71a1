"""Keeps protocol/ true to the code."""

import json
from pathlib import Path
from typing import get_args

import jsonschema
import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

import schema
from kortnet.engine.plaintext import MAX_NAME
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.net.password import table_secret
from kortnet.wire import limits
from kortnet.wire.diff import diff, patched
from kortnet.wire.framing import FrameReader, ProtocolError, frame
from kortnet.wire.messages import FromClient, FromHost
from protocol import example_client
from support.tabletop import Tabletop

FOLDER = Path(__file__).parents[2] / "protocol"
SCHEMA = json.loads((FOLDER / "schema.json").read_bytes())
VECTORS = json.loads((FOLDER / "vectors.json").read_bytes())
SPEC = (FOLDER / "README.md").read_text("utf-8")


def validate(value, name):
    jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"}).validate(
        value
    )


def as_json(body):
    return json.loads(json.dumps(msgpack.unpackb(body), default=bytes.hex))


def read(vector):
    reader = FrameReader.of_client() if vector["from"] == "client" else FrameReader.of_host()
    messages = []
    for byte in bytes.fromhex(vector["hex"]):
        reader.feed(bytes([byte]))
        messages += reader
    return messages


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def test_the_schema_is_generated_from_the_types():
    assert json.loads(json.dumps(schema.schema())) == SCHEMA


def test_the_spec_names_every_message_action_view_field_and_limit():
    views = [TableView, *(game.rules.view_type for game in GAMES.values())]
    fields = {field for view in views for field in view.__struct_encode_fields__}
    for name in tags(FromClient) | tags(FromHost) | GAMES.actions.keys() | fields:
        assert f"`{name}`" in SPEC
    for name, value in (vars(limits) | {"MAX_NAME": MAX_NAME}).items():
        if name.isupper():
            assert f"{value:,g}" in SPEC, name


def test_the_vectors_cover_every_message_and_action():
    messages = [vector["message"] for vector in VECTORS["frames"]]
    assert {message["t"] for message in messages} == tags(FromClient) | tags(FromHost)
    assert {one["action"]["do"] for one in messages if "action" in one} == GAMES.actions.keys()


def test_frames():
    for vector in VECTORS["frames"]:
        [message] = read(vector)
        assert as_json(bytes.fromhex(vector["hex"])[2:]) == vector["message"]
        assert as_json(frame(message)[2:]) == vector["message"]
        validate(vector["message"], "FromClient" if vector["from"] == "client" else "FromHost")


def test_frames_that_are_ignored_or_fatal():
    for vector in VECTORS["ignored"]:
        assert [as_json(frame(message)[2:]) for message in read(vector)] == vector["reads_as"]
    for vector in VECTORS["fatal"]:
        with pytest.raises(ProtocolError):
            read(vector)


def test_edits_and_the_password_secret():
    for vector in VECTORS["edits"]:
        assert patched(vector["before"], vector["set"]) == vector["after"]
        example_client.apply(vector["before"], vector["set"])
        assert vector["before"] == vector["after"]
    vector = VECTORS["secret"]
    assert (
        table_secret(vector["password"], bytes.fromhex(vector["table"])).hex() == vector["secret"]
    )


@pytest.mark.parametrize("game", GAMES)
def test_real_views_follow_the_schema(game):
    _top, (ada, *_) = Tabletop.playing(game, 4)
    validate(ada.mirror.plain, "TableView")
    validate(ada.mirror.plain, GAMES[game].rules.view_type.__name__)


plain = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=12,
)


@given(plain, plain)
def test_a_diff_rebuilds_the_new_value_and_leaves_the_old_alone(old, new):
    before = repr(old)
    assert patched({"v": old}, diff({"v": old}, {"v": new})) == {"v": new}
    assert repr(old) == before


def test_an_edit_past_the_depth_limit_is_refused():
    nested = {}
    for _ in range(limits.MAX_DEPTH):
        nested = {"x": nested}
    longest = ["x"] * (limits.MAX_DEPTH - 1) + [1]
    assert patched(nested, [longest]) != nested
    with pytest.raises(ValueError, match="too long"):
        patched(nested, [["x", *longest]])
