// Added to each page by `make serve`. A reload keeps the reader's place.
async function follow(version, error) {
  if (error) {
    const panel = Object.assign(document.createElement("pre"), { textContent: error, role: "alert" });
    panel.style = "position: fixed; inset: auto 0 0; z-index: 9; max-height: 60vh; margin: 0; padding: 1rem; overflow: auto; background: #7a1212; color: #fff; font-size: 1rem; white-space: pre-wrap";
    document.body.append(panel);
  }
  // A browser allows a host six connections, so a hidden tab must not hold one.
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => waiting.abort());
  for (;;) {
    try {
      waiting = new AbortController();
      if (document.hidden) throw new Error("hidden");
      const reply = await fetch(`/next-build?${version}`, { signal: waiting.signal });
      if ((await reply.text()) !== version) return location.reload();
    } catch {
      await new Promise((done) => setTimeout(done, 200));
    }
  }
}
