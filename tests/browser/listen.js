// Notes each clip as it starts, with the seat that was being asked, and counts those still loading.
window.heard = [];
window.clipsLoading = 0;
const names = new WeakMap();

const fetchFile = window.fetch;
window.fetch = async (url, ...rest) => {
  const name = String(url).match(/([^/]+)\.mp3$/)?.[1];
  if (!name) return fetchFile(url, ...rest);
  clipsLoading++;
  try {
    const bytes = await (await fetchFile(url, ...rest)).arrayBuffer();
    names.set(bytes, name);
    return { arrayBuffer: () => bytes };
  } catch (error) {
    clipsLoading--;
    throw error;
  }
};

const decode = BaseAudioContext.prototype.decodeAudioData;
BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
  try {
    const buffer = await decode.call(this, bytes);
    names.set(buffer, names.get(bytes));
    return buffer;
  } finally {
    // Not for a clip that was fetched before this script ran.
    if (names.has(bytes)) clipsLoading--;
  }
};

const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...at) {
  heard.push({ clip: names.get(this.buffer), seat: document.getElementById("scene")?.dataset.seat });
  start.apply(this, at);
};

const resume = AudioContext.prototype.resume;
AudioContext.prototype.resume = function () {
  window.audioContext = this;
  return resume.call(this);
};
