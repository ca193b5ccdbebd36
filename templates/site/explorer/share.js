// Takes a position out of the page: to the clipboard, a file or the browser's voice.

/** Whether the browser allowed it. @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {{name: string, text: string}} file */
function download({ name, text }) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Whether there was anything to stop. */
function stopSpeaking() {
  const wasSpeaking = "speechSynthesis" in window && speechSynthesis.speaking;
  if (wasSpeaking) speechSynthesis.cancel();
  return wasSpeaking;
}

/** One utterance a sentence, which leaves a pause to place each kind of man.
 * @param {string[]} sentences @param {() => void} onFailure */
function speakAloud(sentences, onFailure) {
  if (!("speechSynthesis" in window)) return onFailure();
  // A voice on this device also works offline.
  const voice = speechSynthesis.getVoices().find((own) => own.localService && own.lang.startsWith(BOOK.language));
  sentences.filter(Boolean).forEach((sentence, index) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { lang: BOOK.language, voice: voice ?? null });
    utterance.addEventListener("error", ({ error }) => {
      if (index === 0 && error !== "canceled" && error !== "interrupted") onFailure();
    });
    speechSynthesis.speak(utterance);
  });
}
