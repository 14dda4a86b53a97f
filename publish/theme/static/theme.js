// Runs before the page is drawn, so that a saved choice never flashes the other theme.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  // Storage throws where cookies are blocked; the choice then lasts for this page only.
  const stored = (use) => { try { return use(localStorage); } catch { return null; } };

  const saved = stored((storage) => storage.getItem("book-theme"));
  if (saved) root.dataset.theme = saved;

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    const relabel = () => (button.textContent = isDark() ? "밝게" : "어둡게");
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      stored((storage) => storage.setItem("book-theme", root.dataset.theme));
      relabel();
    });
    system.addEventListener("change", relabel);
    relabel();
    button.hidden = false;
  });
})();
