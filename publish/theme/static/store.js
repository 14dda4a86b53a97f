// What the reader has typed, opened and chosen. It stays in this browser.
// This runs before the page is drawn, so that a saved theme never flashes the other.
const store = (() => {
  const book = new URL("..", document.currentScript.src).pathname; // One host may have several.
  const prefix = `bias-book:${book}:`;
  const page = location.pathname.slice(book.length);
  // Storage throws where cookies are blocked; all then lasts for this page only.
  const attempt = (use) => { try { return use(); } catch { return null; } };
  const area = (storage) => ({
    get: (name) => attempt(() => JSON.parse(storage().getItem(`${prefix}${page}:${name}`))),
    set: (name, value) => attempt(() => (value
      ? storage().setItem(`${prefix}${page}:${name}`, JSON.stringify(value))
      : storage().removeItem(`${prefix}${page}:${name}`))),
    clear: () => attempt(() => Object.keys(storage()).forEach((key) => key.startsWith(prefix) && storage().removeItem(key))),
  });
  return {
    attempt,
    lasting: area(() => localStorage),
    visit: area(() => sessionStorage),
    // Whether she came by Back, Forward or a reload, and so expects the page as she left it.
    returned: ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type),
    // Now, when the page leaves the back/forward cache, and when another tab changes something.
    whenChanged(show) {
      show();
      addEventListener("pageshow", ({ persisted }) => persisted && show());
      addEventListener("storage", show);
    },
  };
})();

(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const relabel = () => document.getElementById("theme")?.replaceChildren(isDark() ? "밝게" : "어둡게");
  store.whenChanged(() => {
    const saved = store.attempt(() => localStorage.getItem("book-theme"));
    if (saved) root.dataset.theme = saved;
    relabel();
  });
  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      store.attempt(() => localStorage.setItem("book-theme", root.dataset.theme));
      relabel();
    });
    system.addEventListener("change", relabel);
    relabel();
    button.hidden = false;
  });
})();

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Figures and fonts change the page's height as they load, so `go` is repeated until she moves.
function holdPlace(go) {
  const holding = new ResizeObserver(() => go());
  const holdAnew = () => held && (holding.disconnect(), holding.observe(document.querySelector("main")));
  const release = () => ((held = false), holding.disconnect());
  let held = true;
  go();
  holdAnew();
  addEventListener("load", () => {
    holdAnew();
    document.fonts.ready.then(() => setTimeout(release, 500));
  });
  for (const event of ["wheel", "pointerdown", "keydown", "hashchange"]) addEventListener(event, release);
}

function announce(words) {
  const status = document.getElementById("status");
  status.textContent = words;
  clearTimeout(status.timer);
  status.timer = setTimeout(() => status.replaceChildren(), 2500);
}
