"""Render the clips that a language lacks, and delete those that nothing says any more.

The site depends on no voice or recogniser, so run this from an environment of its own, with ffmpeg
on PATH, and npm for a Kokoro voice:

    pip install piper-tts kokoro-onnx huggingface_hub torch transformers
    python scripts/render_speech.py es

A very short text can come out wrong. So each take must have a likely length and be understood by a
speech recogniser, or else another is made. To redo a clip, delete it.
"""

import argparse
import json
import re
import subprocess
import sys
import tomllib
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from voices import Voice, voice_for

ROOT = Path(__file__).resolve().parent.parent
SOUND = ROOT / "static" / "sound"
VOICES = ROOT / "flipsum" / "locale" / "voices.toml"
RECOGNISER_RATE = 16_000
# How alike the sounds that were heard must be to those of the text. A number's must be the same.
UNDERSTOOD = 0.9
# Each further take has the next ending, and then all of them again at the next share of the speed.
SPEEDS = (1, 0.9, 1.1)
LIST_CLIPS = """
import json, django.utils.translation as t, games.table.phrases as p
t.activate({language!r})
print(json.dumps(p.all_clips()))
"""


def wanted_clips(language: str) -> dict[str, str]:
    code = LIST_CLIPS.format(language=language)
    command = [ROOT / ".venv/bin/python", ROOT / "manage.py", "shell", "-v0", "-c", code]
    return json.loads(subprocess.check_output(command))


class Studio:
    def __init__(self, language: str, recogniser: str) -> None:
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        settings = tomllib.loads(VOICES.read_text())[language]
        self.voice: Voice = voice_for(language, settings)
        self.speed, self.language = settings["speed"], language.partition("-")[0]
        self.processor = WhisperProcessor.from_pretrained(recogniser)
        self.model = WhisperForConditionalGeneration.from_pretrained(recogniser)
        self.before_number = settings["before_number"]
        self.lead_in = self._take(self.before_number, self.speed)

    def render(self, words: str, takes: int) -> tuple[np.ndarray, str]:
        """The best take, and what was wrong with it, if anything."""
        endings = ".!," if words.isdigit() else ",.!"
        texts = [words] if words[-1] in ".!?," else [words + ending for ending in endings]
        tried = []
        for number in range(takes):
            speed = self.speed * SPEEDS[number // len(texts) % len(SPEEDS)]
            take = self._take(texts[number % len(texts)], speed)
            seconds, sounds = len(take) / self.voice.rate, len(self.voice.phonemes(words))
            if not 0.03 * sounds < seconds < 0.45 + 0.1 * sounds:
                tried.append((-1.0, take, f"{seconds:.2f} seconds long"))
                continue
            said = f"{self.before_number} {words}" if words.isdigit() else words
            heard = self._hear([self.lead_in, take] if words.isdigit() else [take], said)
            likeness = SequenceMatcher(None, self._sounds(said), self._sounds(heard)).ratio()
            if likeness >= (1 if words.isdigit() else UNDERSTOOD):
                return take, ""
            tried.append((likeness, take, f"heard as {heard!r}"))
        return max(tried, key=lambda each: each[0])[1:]

    def _take(self, text: str, speed: float) -> np.ndarray:
        sentences = self.voice.sentences(text, speed)
        parts = [part for each in sentences for part in (self._silence(0.3), self._trim(each))]
        whole = np.concatenate(parts[1:])
        return whole / np.abs(whole).max()

    def _hear(self, takes: list[np.ndarray], words: str) -> str:
        padded = np.concatenate([self._silence(0.3), *takes])
        times = np.arange(0, len(padded), self.voice.rate / RECOGNISER_RATE)
        sound = np.interp(times, np.arange(len(padded)), padded)
        features = self.processor(sound, sampling_rate=RECOGNISER_RATE, return_tensors="pt")
        tokens = self.model.generate(
            features.input_features, language=self.language, max_length=16 + len(words) // 2
        )
        return self.processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    def _sounds(self, text: str) -> str:
        """So that 7 and "seven", or two spellings of one sound, are the same."""
        plain = re.sub(r"[^\w\s'’]", " ", text.lower()).strip()
        return re.sub(r"[\W\u02c8\u02cc]", "", self.voice.phonemes(plain)) if plain else ""

    def _silence(self, seconds: float) -> np.ndarray:
        return np.zeros(int(seconds * self.voice.rate), np.float32)

    def _trim(self, sound: np.ndarray) -> np.ndarray:
        loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
        margin = self.voice.rate // 40
        return sound[max(loud[0] - margin, 0) : loud[-1] + margin]

    def save(self, take: np.ndarray, words: str, path: Path) -> None:
        # Clips are played end to end, so one that starts a sentence brings its own breath.
        breath = self._silence(0.15 if words.lstrip("¿¡")[0].isupper() else 0)
        sound = np.concatenate([breath, 0.85 * take]).astype(np.float32)
        source = ["-f", "f32le", "-ar", str(self.voice.rate), "-ac", "1", "-i", "-"]
        target = ["-b:a", "32k", "-map_metadata", "-1", "-id3v2_version", "0", path]
        command = ["ffmpeg", "-v", "error", "-y", *source, *target]
        subprocess.run(command, input=sound.tobytes(), check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("locale", nargs="?", default="en")
    parser.add_argument("--recogniser", default="openai/whisper-base")
    parser.add_argument("--takes", type=int, default=3)
    arguments = parser.parse_args()

    language = arguments.locale.lower().replace("_", "-")
    clips = {SOUND / f"{name}.mp3": words for name, words in wanted_clips(language).items()}
    folder = next(iter(clips)).parent
    folder.mkdir(exist_ok=True)
    for path in set(folder.glob("*.mp3")) - clips.keys():
        path.unlink()
    missing = {path: words for path, words in clips.items() if not path.exists()}
    studio = Studio(language, arguments.recogniser) if missing else None
    doubtful = 0
    for path, words in missing.items():
        take, doubt = studio.render(words, arguments.takes)
        studio.save(take, words, path)
        if doubt:
            doubtful += 1
            print(f"Listen to {path.relative_to(SOUND)} ({words}): {doubt}", flush=True)
    print(f"Rendered {len(missing)} of {len(clips)} clips, {doubtful} of them doubtful.")
    return 1 if doubtful else 0


if __name__ == "__main__":
    sys.exit(main())
