// The pulse is a fingerprint of the game. When it changes, a banner says that this page is out of date.
"use strict";

(() => {
  const EVERY = 5000;
  const isBusy = () => document.body.classList.contains("busy");

  async function check() {
    const banner = document.getElementById("moved");
    if (!banner || document.hidden || isBusy()) return;
    const answer = await fetch(banner.dataset.from)
      .then((response) => response.json())
      .catch(() => null);
    if (answer && !isBusy()) banner.hidden = answer.pulse === banner.dataset.pulse;
  }

  document.addEventListener("visibilitychange", check);
  setInterval(check, EVERY);
})();
