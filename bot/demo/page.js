
// Added to the Preview's script.
{
  document.title = "Euchre demo";

  // A redraw between press and release replaces the button, and the browser then drops the click.
  const buttonAt = (event) =>
    document.elementFromPoint(event.clientX, event.clientY)?.closest("button.component-button");
  const messageOf = (button) => button.dataset.controlKey.split(":component:")[0];
  const sameButton = (a, b) => messageOf(a) === messageOf(b) && a.textContent === b.textContent;
  let pressed = null;
  document.addEventListener("pointerdown", (event) => (pressed = buttonAt(event)), true);
  document.addEventListener("pointerup", (event) => {
    const released = buttonAt(event);
    if (pressed && released && !pressed.isConnected && sameButton(pressed, released)) {
      released.click();
    }
  }, true);

  // The chat keeps to its end until the reader scrolls up, and goes back there for a private
  // answer. The Preview alone lets go whenever a message grows.
  const chat = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const atEnd = () => chat.scrollHeight - chat.scrollTop - chat.clientHeight < 4;
  let following = true;
  let touchedAt = -Infinity;
  const follow = () => following && !atEnd() && (chat.scrollTop = chat.scrollHeight);
  const touch = () => (touchedAt = performance.now());
  chat.addEventListener("wheel", touch, { passive: true });
  chat.addEventListener("touchmove", touch, { passive: true });
  document.addEventListener("keydown", (event) => /Tab|Page|Up|Home/.test(event.key) && touch());
  // A press on the chat itself is a press on its scroll bar.
  chat.addEventListener("pointerdown", (event) => event.target === chat && touch());
  chat.addEventListener("scroll", () => {
    if (!following || performance.now() - touchedAt < 1000) following = atEnd();
    follow();
  });
  new ResizeObserver(follow).observe(messages);
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    following ||= added.some((message) => message.querySelector(".message-ephemeral-note"));
    follow();
  }).observe(messages, { childList: true });

  messages.addEventListener("click", (event) => {
    const dismissed = event.target.closest(".message-ephemeral-note")?.closest(".channel-message");
    if (dismissed) dismissed.style.display = "none";
  });

  // As in Discord, an edit puts a message's menus back to what the bot says is chosen.
  const menusIn = (part) =>
    "placeholder" in part ? [part] : (part.components ?? []).flatMap(menusIn);
  const chosenIn = (menu, snapshot) =>
    menu.options?.filter((option) => option.default).map((option) => option.value) ??
    (snapshot.candidates[menu.control_key]?.selected ?? []).map((one) => one.id);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const observe = selections.observe;
  selections.observe = (snapshot, ...rest) => {
    for (const [id, message] of Object.entries(snapshot.messages)) {
      const before = state.snapshot?.messages[id];
      if (!before || same(before, message)) continue;
      for (const menu of menusIn(message)) {
        if (menu.control_key === state.dropdown?.key) {
          if (menusIn(before).some((old) => same(old, menu))) continue;
          selections.closeDropdown();
        }
        selections.renderOptions().onReconcileDraft(menu.control_key, chosenIn(menu, snapshot));
      }
    }
    observe(snapshot, ...rest);
  };

  // A reload opens the page as the same person, without a glimpse of another's cards.
  const remember = (more) => history.replaceState({ ...history.state, ...more }, "");
  ui.viewer.addEventListener(
    "change", () => remember({ viewer_id: ui.viewer.value }), true,
  );
  const plainFetch = window.fetch;
  window.fetch = (path, options) =>
    path === "/api/pages"
      ? plainFetch(path, { ...options, body: JSON.stringify(history.state ?? {}) })
      : plainFetch(path, options);

  // A link to a thread opens it here, and a button leads back to the channel.
  const goTo = (thread) => {
    remember({ target_id: thread });
    location.reload();
  };
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    if (!link) return;
    event.preventDefault();
    goTo(link.pathname.split("/")[3]);
  }, true);
  if (history.state?.target_id) {
    const back = document.createElement("button");
    Object.assign(back, { className: "toolbar-button to-channel", textContent: "← #euchre" });
    back.addEventListener("click", () => goTo(null));
    document.getElementById("toolbar").prepend(back);
  }

  // As in Discord, Enter sends a command without its options, unless an arrow key picked one.
  let picking = false;
  document.addEventListener("keydown", (event) => {
    const bare = event.target.matches(".command-chip, .command-row, .command-ghost");
    if (bare && event.key === "Enter" && !picking) {
      event.preventDefault();
      event.stopImmediatePropagation();
      document.getElementById("channel-composer").requestSubmit();
    }
    picking = bare && event.key.startsWith("Arrow");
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

  // The Preview's status line is hidden, but this much of it matters.
  setInterval(() => {
    const status = document.getElementById("action-status").textContent;
    const cutOff = /interrupted|uncertain|Reload/.test(status);
    document.getElementById("toolbar").classList.toggle("is-cut-off", cutOff);
  }, 1000);
}
