"""Python's values as the command line and the files spell them."""

import json
import os
from collections.abc import Iterable
from typing import Any

import numpy as np

PathLike = str | os.PathLike[str]


def _plain(value: Any) -> Any:
    if isinstance(value, np.datetime64):
        return str(value.astype("datetime64[s]"))
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"Defilade takes numbers, text, places and lists of them, but no {type(value).__name__}.")


def json_of(value: Any) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def text_of(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    text = json_of(value)
    return str(json.loads(text)) if text.startswith('"') else text


def path_of(path: PathLike) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("A file's name cannot hold a null character.")
    return name
