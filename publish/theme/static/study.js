// Answers, guesses and folds, which outlast the page.

// The verdicts and the way to read a number come from Python: book/keys.py and selfcheck.
function judge(typed, verdicts) {
  const text = typed.normalize("NFKC").trim().toLowerCase().replaceAll("−", "-");
  if (!text) return BOOK.unanswered;
  const [, top = "?", bottom = "1", percent] = text.match(new RegExp(`^${BOOK.typed}$`)) ?? [];
  const value = Number(top.replaceAll(",", "")) / Number(bottom.replaceAll(",", "")) / (percent ? 100 : 1);
  if (!(Math.abs(value) <= BOOK.largest)) return BOOK.notANumber;
  return verdicts.find(([low, high]) => low <= value && value <= high)?.[2] ?? "이 기기에만 적어 두었다. 정답은 아직 공개되지 않았다.";
}

for (const form of document.querySelectorAll("form.answers")) {
  for (const input of form.querySelectorAll("input")) {
    const [name, output] = [`answer:${form.closest(".exercise").id}:${input.name}`, input.parentNode.nextSibling];
    const show = (checked) => {
      const verdict = checked ? judge(input.value, JSON.parse(input.dataset.verdicts)) : "";
      output.textContent = verdict;
      output.className = verdict === BOOK.right ? "right" : "";
    };
    const save = (checked) => {
      store.lasting.set(name, (input.value || checked) && { typed: input.value, checked });
      show(checked);
    };
    store.whenChanged(() => {
      const saved = store.lasting.get(name);
      input.value = saved?.typed ?? "";
      show(saved?.checked);
    });
    input.addEventListener("input", () => save(false));
    form.addEventListener("submit", () => save(true));
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}

document.querySelectorAll(".guess").forEach((box, i) => {
  const [name, answer] = [`guess:${i}`, document.querySelectorAll(".guess-answer")[i]];
  const text = make("textarea", { rows: 2, maxLength: 2000, autocomplete: "off" });
  const [button, again] = [make("button"), make("p", { className: "my-guess" })];
  const form = make("form", {}, make("label", {}, "내 짐작", text), button);
  const show = (committed) => {
    text.readOnly = committed;
    button.textContent = committed ? "고치기" : "이대로 정하기";
    again.textContent = text.value.trim() && `내 짐작: ${text.value}`;
  };
  const save = (committed) => {
    store.lasting.set(name, text.value && { typed: text.value, committed });
    show(committed);
  };
  store.whenChanged(() => {
    const saved = store.lasting.get(name);
    text.value = saved?.typed ?? "";
    show(Boolean(saved?.committed));
  });
  text.addEventListener("input", () => save(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(!text.readOnly && Boolean(text.value.trim()));
    if (!text.readOnly) text.focus();
  });
  box.append(form);
  answer?.querySelector(".admonition-title").after(again);
});

document.querySelectorAll("main details").forEach((fold, i) => {
  const [name, atFirst] = [`fold:${fold.id || i}`, fold.open];
  const show = () => (fold.open = atFirst !== Boolean(store.lasting.get(name)));
  show();
  addEventListener("storage", (event) => event instanceof StorageEvent || show()); // Not under her eyes in another tab.
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  fold.addEventListener("toggle", () => store.lasting.set(name, fold.open !== atFirst));
});

{
  const button = document.getElementById("forget");
  button.hidden = false;
  button.addEventListener("click", () => {
    if (!confirm("이 책의 모든 페이지에 적은 짐작과 답을 지우고 펼친 풀이를 접을까?")) return;
    store.lasting.clear();
    store.visit.clear();
    dispatchEvent(new Event("storage"));
    announce("모두 지웠다.");
  });
}

// After Back, her place, the keyboard's place and the figures' settings are as she left them.
addEventListener("DOMContentLoaded", () => {
  const settings = [...document.querySelectorAll(".explorer :is(input, select)")];
  const stops = () => [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary, [tabindex])")];
  const blocks = () => [...document.querySelectorAll("main :is(h1, h2, h3, p, pre, table, figure)")];
  const topOf = (block) => block.getBoundingClientRect().top;
  // A page may stand in the history more than once.
  const nameEntry = () => history.state?.entry ?? history.replaceState({ entry: Math.random() }, "");
  nameEntry();
  let entry = history.state.entry;
  addEventListener("hashchange", () => (nameEntry(), (entry = history.state.entry)));

  let last = null; // The link that leaves the page may be in a note, which then closes.
  document.querySelector("main").addEventListener("focusin", ({ target }) => (last = target));
  addEventListener("pagehide", () => {
    const focus = stops().indexOf(last);
    const block = blocks().findIndex((each) => each.offsetHeight && !each.closest("details:not([open])") && topOf(each) > 0);
    const top = block < 0 ? 0 : topOf(blocks()[block]);
    store.visit.set(`left:${entry}`, { settings: settings.map((input) => input.value), focus, block, top });
  });

  const left = store.returned && store.visit.get(`left:${entry}`);
  if (!left) return;
  settings.forEach((input, i) => (input.value = left.settings[i] ?? input.value));
  for (const form of document.querySelectorAll(".explorer .settings")) form.dispatchEvent(new Event("input"));
  addEventListener("load", () => stops()[left.focus]?.focus({ preventScroll: true }));
  const block = blocks()[left.block];
  if (block) holdPlace(() => scrollBy(0, topOf(block) - left.top));
});
