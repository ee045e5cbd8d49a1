/** Taps "forward" through the whole match. Returns each step's milliseconds, from the tap until its frame is painted. */
async () => {
  const forward = document.getElementById("forward");
  const times = [];
  while (forward.getAttribute("aria-disabled") === "false") {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    forward.click();
    // A message posted during an animation frame arrives after that frame's style, layout and paint.
    await new Promise((painted) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = painted;
      channel.port2.postMessage(null);
    });
    times.push(performance.now() - start);
  }
  return times;
};
