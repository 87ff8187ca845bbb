// Notes whether the line on the table is the last thing that was played, with the sound running.
window.questions = [];
window.noteQuestion = () => {
  const line = document.querySelector(".scene.asking .side:not([hidden]) .line");
  if (!line) return;
  const clips = line.dataset.say.split(" ");
  const played = heard.slice(-clips.length).map(({ clip }) => clip);
  const isSpoken = window.audioContext?.state === "running" && played.join(" ") === clips.join(" ");
  questions.push({ text: line.innerText, isSpoken });
};
