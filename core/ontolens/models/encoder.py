"""Turns text into a unit vector, with a sentence-embedding model in ONNX form."""

import json
import os
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh3_64

from ontolens.arrays.ops import Floats
from ontolens.models.errors import ModelError
from ontolens.models.hub import Layout
from ontolens.models.passages import Spans, split_passages
from ontolens.models.vectors import unit
from ontolens.text.tokens import words_of

_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
LAYOUT = Layout(
    ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"),
    (_TOKENIZER,),
    (_POOLING,),
)
MOST_TOKENS = 256
_SPECIAL_TOKENS = 2
_TITLE_CHARACTERS, _TITLE_TOKENS = 300, 64
_FORMAT = b"1"  # changes whenever the same model would give other vectors
_NATIVE_PIECES, _FOREIGN_PIECES = 1.7, 2.2  # to a word
_MOST_UNKNOWN = 0.2


class _Model(NamedTuple):
    tokenizer: Any
    session: Any
    inputs: list[str]
    pools_by_first_token: bool


def well_formed(text: str) -> str:
    """A tokenizer refuses a lone surrogate."""
    return text.encode(errors="replace").decode()


def encoder_in(folder: Path) -> "Encoder":
    """Shared, until the files change. The model is loaded by the first text."""
    weights = LAYOUT.weights_in(folder)
    if not weights:
        raise LAYOUT.lacking(str(folder))
    return _encoder(folder, weights, weights.stat().st_mtime_ns)


@lru_cache(2)
def _encoder(folder: Path, weights: Path, modified: int) -> "Encoder":
    return Encoder(folder, weights)


class Encoder:
    """Safe to share between threads."""

    def __init__(self, folder: Path, weights: Path) -> None:
        self._folder, self._weights = folder, weights

    @cached_property
    def family(self) -> str:
        """A hash of the model's files, so that vectors outlive its being moved but not its being changed."""
        digest = xxh3_64(_FORMAT)
        try:
            for path in filter(
                os.path.isfile, (self._weights, self._folder / _TOKENIZER, self._folder / _POOLING)
            ):
                with path.open("rb") as file:
                    while block := file.read(1 << 18):
                        digest.update(block)
        except OSError as error:
            raise self._unusable(error) from error
        return digest.hexdigest()

    def embed(self, text: str) -> Floats:
        """One text at a time: that is fastest, and a quantised model's answer depends on the whole batch."""
        ids = self._token_ids(text, special=True)
        if len(ids) > MOST_TOKENS:
            ids = ids[: MOST_TOKENS - 1] + ids[-1:]
        batch = np.array([ids], np.int64)
        inputs = {
            "input_ids": batch,
            "attention_mask": np.ones_like(batch),
            "token_type_ids": np.zeros_like(batch),
        }
        _, session, names, by_first_token = self._model
        try:
            output = session.run(None, {name: inputs[name] for name in names})[0][0]
        except Exception as error:  # onnxruntime's errors have no other common base
            raise self._unusable(error) from error
        if output.ndim == 2:  # otherwise the model has done its own pooling
            output = output[0] if by_first_token else output.mean(axis=0)
        return unit(output)

    def embed_document(self, title: str, text: str) -> tuple[list[Floats], Spans]:
        """Each passage is read after the title, which says what it is about."""
        title = title[:_TITLE_CHARACTERS]
        title = title[: split_passages(title, self.count, _TITLE_TOKENS)[0][1]]
        spans = split_passages(text, self.count, MOST_TOKENS - _SPECIAL_TOKENS - self.count(title))
        return [self.embed(f"{title} {text[start:end]}".strip()) for start, end in spans], spans

    def count(self, text: str) -> int:
        return len(self._token_ids(text, special=False))

    def fluency(self, text: str) -> float:
        """From 0 to 1: how well it reads this text's language, going by how far it must cut up the words."""
        pieces = self._model.tokenizer.encode(well_formed(text), add_special_tokens=False).tokens
        words = [word for word in words_of(text) if word.isalpha()]
        lettered = [piece for piece in pieces if any(map(str.isalpha, piece))]
        if not words or not lettered:
            return 1.0
        unknown = sum(piece.strip("[]<>").lower() == "unk" for piece in lettered) / len(lettered)
        wholeness = (_FOREIGN_PIECES - len(lettered) / len(words)) / (_FOREIGN_PIECES - _NATIVE_PIECES)
        return min(max(wholeness, 0), 1) * max(1 - unknown / _MOST_UNKNOWN, 0)

    def _token_ids(self, text: str, *, special: bool) -> list[int]:
        ids: list[int] = self._model.tokenizer.encode(well_formed(text), add_special_tokens=special).ids
        return ids

    @cached_property
    def _model(self) -> _Model:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # in case the calling program imported it first
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        pooling = self._folder / _POOLING
        try:
            tokenizer = Tokenizer.from_file(str(self._folder / _TOKENIZER))
            tokenizer.no_padding()
            tokenizer.no_truncation()
            session = onnxruntime.InferenceSession(self._weights, options, ["CPUExecutionProvider"])
            by_first_token = pooling.exists() and json.loads(pooling.read_bytes()).get(
                "pooling_mode_cls_token"
            )
        except Exception as error:  # neither library's errors have another common base
            raise self._unusable(error) from error
        return _Model(tokenizer, session, [it.name for it in session.get_inputs()], bool(by_first_token))

    def _unusable(self, error: Exception) -> ModelError:
        return ModelError(f"The embedding model in {self._folder} can't be used: {error}")
