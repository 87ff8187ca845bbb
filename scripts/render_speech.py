"""Render the clips that static/sound/ lacks, and delete those that nothing says any more.

The site does not depend on Piper, so run this from an environment of its own, with ffmpeg on PATH:

    pip install piper-tts huggingface_hub torch transformers
    python scripts/render_speech.py

Piper never says a text the same way twice, and a very short one can come out wrong. So each take
must have a likely length, and a short one must be understood by a speech recogniser. To redo a
clip, delete it.
"""

import argparse
import json
import re
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from transformers import WhisperForConditionalGeneration, WhisperProcessor

ROOT = Path(__file__).resolve().parent.parent
SOUND = ROOT / "static" / "sound"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
VOICE_RATE = 22_050
RECOGNISER_RATE = 16_000
# A little slower than Piper's own pace, for young listeners.
SLOWNESS = 1.08
# In letters. Longer texts come out well, and the recogniser is slow.
SHORT = 10
LIST_CLIPS = "import json, games.table.phrases as p; print(json.dumps(p.all_clips()))"


def wanted_clips() -> dict[str, str]:
    command = [ROOT / ".venv/bin/python", ROOT / "manage.py", "shell", "-v0", "-c", LIST_CLIPS]
    return json.loads(subprocess.check_output(command))


class Speaker:
    def __init__(self) -> None:
        hf_hub_download("rhasspy/piper-voices", f"{VOICE}.json")
        self.voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", VOICE))

    def take(self, words: str, ending: str) -> np.ndarray:
        text = words if words[-1] in ".!?," else words + ending
        sentences = self.voice.synthesize(text, SynthesisConfig(length_scale=SLOWNESS))
        parts = [
            part for each in sentences for part in (silence(0.3), trim(each.audio_float_array))
        ]
        return np.concatenate(parts[1:])

    def likely_length(self, words: str, take: np.ndarray) -> bool:
        sounds = sum(map(len, self.voice.phonemize(words)))
        return 0.03 * sounds < len(take) / VOICE_RATE < 0.35 + 0.085 * sounds


class Listener:
    def __init__(self, name: str) -> None:
        self.processor = WhisperProcessor.from_pretrained(name)
        self.model = WhisperForConditionalGeneration.from_pretrained(name)

    def hear(self, take: np.ndarray) -> str:
        padded = np.concatenate([silence(0.3), take])
        times = np.arange(0, len(padded), VOICE_RATE / RECOGNISER_RATE)
        sound = np.interp(times, np.arange(len(padded)), padded)
        features = self.processor(sound, sampling_rate=RECOGNISER_RATE, return_tensors="pt")
        tokens = self.model.generate(features.input_features, language="en", max_length=16)
        return self.processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    def likeness(self, words: str, heard: str) -> float:
        """From 0 to 1. A number is either the same or not."""
        said, heard = (self._plain(text) for text in (words, heard))
        return (
            float(said == heard) if words.isdigit() else SequenceMatcher(None, said, heard).ratio()
        )

    def _plain(self, text: str) -> str:
        return re.sub(r"\W", "", self.processor.tokenizer.normalize(text.replace("’", "'")))


def silence(seconds: float) -> np.ndarray:
    return np.zeros(int(seconds * VOICE_RATE), np.float32)


def trim(sound: np.ndarray) -> np.ndarray:
    loud = np.flatnonzero(np.abs(sound) > 0.02)
    margin = VOICE_RATE // 40
    return sound[max(loud[0] - margin, 0) : loud[-1] + margin]


def save(take: np.ndarray, words: str, path: Path) -> None:
    # Clips are played end to end, so one that starts a sentence brings its own breath.
    sound = np.concatenate([silence(0.15 if words[0].isupper() else 0), 0.85 * take])
    source = ["-f", "f32le", "-ar", str(VOICE_RATE), "-ac", "1", "-i", "-"]
    target = ["-b:a", "32k", "-map_metadata", "-1", "-id3v2_version", "0", path]
    command = ["ffmpeg", "-v", "error", "-y", *source, *target]
    subprocess.run(command, input=sound.astype(np.float32).tobytes(), check=True)


def render(words: str, speaker: Speaker, listener: Listener, takes: int) -> tuple[np.ndarray, str]:
    """The best take, and what was misheard in it, if anything."""
    endings = ".!," if words.isdigit() else ",.!"
    tried = []
    for number in range(takes):
        take = speaker.take(words, endings[number // 2 % len(endings)])
        if not speaker.likely_length(words, take):
            tried.append((-1.0, take, f"{len(take) / VOICE_RATE:.2f} seconds long"))
            continue
        if len(words) > SHORT:
            return take, ""
        heard = listener.hear(take)
        tried.append((listener.likeness(words, heard), take, f"heard as {heard!r}"))
        if tried[-1][0] >= 0.95:
            return take, ""
    return max(tried, key=lambda each: each[0])[1:]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--recogniser", default="openai/whisper-tiny")
    parser.add_argument("--takes", type=int, default=6)
    arguments = parser.parse_args()

    clips = wanted_clips()
    SOUND.mkdir(exist_ok=True)
    for path in SOUND.glob("*.mp3"):
        if path.stem not in clips:
            path.unlink()
    missing = {name: words for name, words in clips.items() if not (SOUND / f"{name}.mp3").exists()}
    speaker, listener = Speaker(), Listener(arguments.recogniser)
    doubtful = 0
    for name, words in missing.items():
        take, doubt = render(words, speaker, listener, arguments.takes)
        save(take, words, SOUND / f"{name}.mp3")
        if doubt:
            doubtful += 1
            print(f"Listen to {name}.mp3: {doubt}", flush=True)
    print(f"Rendered {len(missing)} of {len(clips)} clips, {doubtful} of them doubtful.")
    return 1 if doubtful else 0


if __name__ == "__main__":
    sys.exit(main())
