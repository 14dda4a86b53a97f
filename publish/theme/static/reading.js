// Finding the way: links to share, code to copy, notes read in place, and what is too wide.

async function copy(text, done) {
  // A site on plain http has no navigator.clipboard.
  const inTheOldWay = () => {
    const [focused, field] = [document.activeElement, make("textarea", { value: text, readOnly: true, className: "unseen" })];
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus({ preventScroll: true });
    return copied;
  };
  const copied = await (navigator.clipboard?.writeText(text).then(() => true, inTheOldWay) ?? inTheOldWay());
  announce(copied ? done : "복사하지 못했다. 직접 선택해서 복사하자.");
}

for (const link of document.querySelectorAll("a.share")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const address = Object.assign(new URL(link.href), { search: "" });
    history.replaceState(history.state, "", address);
    copy(address.href, "주소를 복사했다.");
  });
}

for (const code of document.querySelectorAll("main .highlight:not(.output .highlight) > pre")) {
  const button = make("button", { type: "button", className: "copy", ariaLabel: "코드 복사" }, "복사");
  button.addEventListener("click", () => copy(code.textContent.trimEnd(), "코드를 복사했다."));
  code.before(button);
}

{
  const [note, contents] = ["note", "contents"].map((id) => document.getElementById(id));
  const root = new URL("..", document.currentScript.src);
  for (const link of document.querySelectorAll("main a[href*='#']:not(.share, .glossary a, .citation a)")) {
    const entry = BOOK.notes[decodeURIComponent(link.href.slice(root.href.length))];
    if (!entry || !note.showPopover) continue;
    link.ariaHasPopup = "dialog";
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      note.firstElementChild.innerHTML = entry; // the book's own HTML, from the glossary or the references
      for (const inner of note.firstElementChild.querySelectorAll("a")) inner.href = new URL(inner.getAttribute("href"), link.href);
      note.querySelector(".whole").href = link.href;
      link.focus({ preventScroll: true }); // so that closing comes back here
      note.showPopover();
      note.focus({ preventScroll: true });
    });
  }
  const close = (panel) => panel.hidePopover && panel.matches(":popover-open") && panel.hidePopover();
  contents.addEventListener("click", ({ target }) => target.closest("a") && close(contents));
  contents.addEventListener("toggle", ({ newState }) => newState === "open" && contents.querySelector(".sections")?.scrollIntoView({ block: "nearest" }));
  addEventListener("pagehide", () => close(note));
}

// A formula or table shrinks a little to fit. What is still too wide says so.
{
  const SMALLEST = 0.8;
  const blocks = [...document.querySelectorAll("main :is(.formula, .table, pre)")];
  const hidden = (block) => block.scrollWidth - block.clientWidth - block.scrollLeft > 1;
  const fit = (some) => {
    some.forEach((block) => block.style.removeProperty("--fit"));
    const ratios = some.map((block) => (block.clientWidth - 6) / block.scrollWidth);
    some.filter(hidden).forEach((block) => block.style.setProperty("--fit", Math.max(SMALLEST, ratios[some.indexOf(block)] - 0.01)));
    some.map(hidden).forEach((more, i) => some[i].classList.toggle("more", more));
  };
  let width = 0;
  const refit = () => width !== innerWidth && ((width = innerWidth), fit(blocks));
  refit();
  addEventListener("resize", refit);
  document.fonts.ready.then(() => fit(blocks));
  document.fonts.addEventListener("loadingdone", () => fit(blocks));
  addEventListener("toggle", ({ target }) => fit(blocks.filter((block) => target.contains(block))), true);
  for (const block of blocks) block.addEventListener("scroll", () => block.classList.toggle("more", hidden(block)));
}

if (document.fullscreenEnabled) {
  for (const figure of document.querySelectorAll("main figure:has(img)")) {
    const button = make("button", { type: "button", className: "enlarge" }, "크게 보기");
    button.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : figure.requestFullscreen()));
    figure.addEventListener("fullscreenchange", () => (button.textContent = document.fullscreenElement ? "닫기" : "크게 보기"));
    figure.append(button);
  }
}
