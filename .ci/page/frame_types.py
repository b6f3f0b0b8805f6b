"""Prints the page's types, from the structs that the server sends and takes."""

from enum import StrEnum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Raw, Struct, structs

from bot.features.play.pages.frames import Sent
from bot.features.play.pages.messages import Message

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
named: dict[type, str] = {}


def written(kind) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(written(part) for part in parts if part is not Raw)
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin is list or ... in parts:
        return f"Array<{written(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(written, parts))}]"
    if origin is dict:
        return f"Partial<Record<{', '.join(map(written, parts))}>>"
    if kind not in PLAIN and kind not in named:
        named[kind] = definition(kind)
    return PLAIN.get(kind, kind.__name__)


def definition(kind: type) -> str:
    if issubclass(kind, StrEnum):
        return written(Literal[*kind])
    if not issubclass(kind, Struct):  # A named tuple, which is sent as an array.
        return written(tuple[*get_type_hints(kind).values()])
    config = kind.__struct_config__
    lines = [f'{config.tag_field}: "{config.tag}"'] if config.tag else []
    lines += [f"{field.encode_name}: {written(field.type)}" for field in structs.fields(kind)]
    return "{\n" + "".join(f"  {line};\n" for line in lines) + "}"


print("// Made by `.ci/check-page --write`, from the server's frames.py and messages.py.\n")
print("export type Card = string;")
print(f"export type Frame = {written(Sent)};\nexport type Message = {written(Message)};")
for kind, body in named.items():
    print(f"export type {kind.__name__} = {body};")
