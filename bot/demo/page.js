
// Added to the Preview's script.
{
  document.title = "Euchre demo";

  // A redraw between press and release replaces the button, and the browser then drops the click.
  const buttonAt = (event) =>
    document.elementFromPoint(event.clientX, event.clientY)?.closest("button.component-button");
  const sameButton = (a, b) =>
    a.dataset.controlKey === b.dataset.controlKey && a.textContent === b.textContent;
  let pressed = null;
  document.addEventListener("pointerdown", (event) => (pressed = buttonAt(event)), true);
  document.addEventListener("pointerup", (event) => {
    const released = buttonAt(event);
    if (pressed && released && !pressed.isConnected && sameButton(pressed, released)) {
      released.click();
    }
  }, true);

  // Discord counts a turn timer down. The Preview writes it once.
  const relative = new Intl.RelativeTimeFormat("en-US");
  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      const seconds = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
      if (Math.abs(seconds) < 120 && /^in |ago$|^now$/.test(time.textContent)) {
        time.textContent = relative.format(seconds, "second");
      }
    }
  }, 500);
}
