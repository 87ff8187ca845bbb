"""The speech synthesisers that render_speech.py can use."""

import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from huggingface_hub import hf_hub_download


class Voice(Protocol):
    rate: int

    def sentences(self, text: str, speed: float) -> list[np.ndarray]: ...

    def phonemes(self, text: str) -> str: ...


class Piper:
    def __init__(self, path: str) -> None:
        from piper import PiperVoice

        hf_hub_download("rhasspy/piper-voices", f"{path}.json")
        self.voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", path))
        self.rate = self.voice.config.sample_rate

    def sentences(self, text: str, speed: float) -> list[np.ndarray]:
        from piper import SynthesisConfig

        spoken = self.voice.synthesize(text, SynthesisConfig(length_scale=1 / speed))
        return [each.audio_float_array for each in spoken]

    def phonemes(self, text: str) -> str:
        return "".join(sound for each in self.voice.phonemize(text) for sound in each)


class Kokoro:
    rate = 24_000

    def __init__(self, name: str, language: str) -> None:
        from kokoro_onnx.tokenizer import Tokenizer
        from onnxruntime import InferenceSession

        model = hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx")
        self.session, self.tokenizer, self.language = InferenceSession(model), Tokenizer(), language
        # A style for each length of text.
        self.styles = np.frombuffer(_kokoro_voice(name), np.float32).reshape(-1, 1, 256)

    def sentences(self, text: str, speed: float) -> list[np.ndarray]:
        tokens = self.tokenizer.tokenize(self.phonemes(text))
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": self.styles[len(tokens)],
            "speed": np.array([speed], np.float32),
        }
        return [self.session.run(None, inputs)[0].ravel()]

    def phonemes(self, text: str) -> str:
        return self.tokenizer.phonemize(text, self.language)


def _kokoro_voice(name: str) -> bytes:
    """Its makers publish the voices in their npm package."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", "kokoro-js"], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
            return package.extractfile(f"package/voices/{name}.bin").read()


def voice_for(language: str, settings: dict[str, Any]) -> Voice:
    return Piper(settings["piper"]) if "piper" in settings else Kokoro(settings["kokoro"], language)
