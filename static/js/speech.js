// Speaks the page's lines from bundled clips, since a tablet may have no voices of its own.
//
// [data-say] is spoken when it arrives, and again by [data-repeat]; [data-say-on-tap] when tapped.
// A page is silent if it has no [data-mute] button, or while it has anything [data-silent].

import { isInSitting, listen, onEnd, onScreen, whileHere } from "./screen.js";

const FOLDER = new URL("../sound/", import.meta.url);
const CHIME = [523, 659, 784, 1047];

const clips = new Map();
const muteButton = () => document.querySelector("[data-mute]");
let audio;
let speaking = Promise.resolve();
let stopSpeaking = () => {};
// What could not be said yet, as a browser makes no sound before the first tap.
let pendingSound = null;

// The child whose mute applies. A sign-in page has none, so its mute lasts only as long as it does.
let listener, isPageMuted;

const isMuted = () => (listener ? localStorage.getItem(`muted ${listener}`) !== null : isPageMuted);
const isOn = () => muteButton() !== null && !isMuted() && !document.querySelector("[data-silent]");
export const isLocked = () => isOn() && audio?.state !== "running";

function toggleMute() {
  if (!listener) isPageMuted = !isPageMuted;
  else if (isMuted()) localStorage.removeItem(`muted ${listener}`);
  else localStorage.setItem(`muted ${listener}`, "");
}

/** A shared tablet is now with this child. */
export function setListener(child) {
  listener = child;
  showState();
}

// Even while muted or silent, as the next child at this tablet may not be.
function unlockAudio() {
  if (!muteButton() && !isInSitting()) return;
  // Otherwise an iPad's silent mode mutes Web Audio, though not its videos.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  if (!audio) {
    audio = new AudioContext();
    audio.addEventListener("statechange", () => {
      showState();
      if (pendingSound && !isLocked()) say(pendingSound);
    });
  }
  audio.resume();
}

function showState() {
  muteButton()?.setAttribute("aria-pressed", String(isMuted()));
  document.querySelector("[data-repeat]")?.classList.toggle("calling", isLocked());
}

function load(name) {
  if (!clips.has(name)) {
    const decoding = fetch(new URL(`${name}.mp3`, FOLDER))
      .then((reply) => reply.arrayBuffer())
      .then((bytes) => audio.decodeAudioData(bytes))
      .catch(() => void clips.delete(name));
    clips.set(name, decoding);
  }
  return clips.get(name);
}

const namesIn = (sound) => sound.split(" ").filter(Boolean);

/** The clips of every line on show in `part` of the page. */
export function soundOf(part) {
  const shown = [...part.querySelectorAll("[data-say]")].filter((line) => line.getClientRects().length);
  return shown.map((line) => line.dataset.say).join(" ");
}

/** Fetch the clips of lines that are soon to be said. */
export function prepare(part) {
  if (!audio) return;
  for (const line of part.querySelectorAll("[data-say]")) namesIn(line.dataset.say).forEach(load);
}

/** Say clips in order, in place of anything being said. */
export function say(sound) {
  stopSpeaking();
  pendingSound = isLocked() ? sound : null;
  if (!isOn() || isLocked()) return;
  speaking = new Promise((finish) => {
    const sources = [];
    let stopped = false;
    stopSpeaking = () => {
      stopped = true;
      for (const source of sources) source.stop();
      finish();
    };
    Promise.all(namesIn(sound).map(load)).then((buffers) => {
      if (stopped) return;
      let at = audio.currentTime;
      for (const buffer of buffers.filter(Boolean)) {
        const source = new AudioBufferSourceNode(audio, { buffer });
        source.connect(audio.destination);
        source.start(at);
        sources.push(source);
        at += buffer.duration;
      }
      setTimeout(finish, (at - audio.currentTime) * 1000);
    });
  });
}

export const whenQuiet = () => whileHere(speaking);

export function chime() {
  if (!isOn() || isLocked()) return;
  CHIME.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.07;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio, { gain: 0.12 });
    fade.gain.setTargetAtTime(0, at, 0.12);
    note.connect(fade).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.6);
  });
}

const sayPage = () => say(soundOf(document.querySelector("dialog[open]") ?? document));

// On the way down, so that sound is unlocked before any other handler wants it.
document.addEventListener("click", unlockAudio, { capture: true });
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-mute]")) {
    toggleMute();
    showState();
    sayPage();
  } else if (target.closest("[data-repeat]")) {
    sayPage();
  } else if (target.closest("[data-say-on-tap]")) {
    say(target.closest("[data-say-on-tap]").dataset.sayOnTap);
  }
});

// htmx may swap in the same line again, as when a page polls.
let lastPageSound;
function sayNewLines() {
  // A table speaks for itself, scene by scene.
  if (document.getElementById("table")) return;
  const sound = soundOf(document);
  if (sound !== lastPageSound) say((lastPageSound = sound));
}

onScreen("body", () => {
  listener = muteButton()?.dataset.mute;
  isPageMuted = false;
  lastPageSound = null;
  listen(document, "htmx:afterSettle", sayNewLines);
  listen(document, "pause-changed", sayPage);
  onEnd(() => {
    stopSpeaking();
    pendingSound = null;
    // Decoded clips are large, and the document may stay open for days.
    clips.clear();
  });
  unlockAudio();
  showState();
  sayNewLines();
});
