// Substring search that ignores spacing and the particles that follow Korean nouns.
function startSearch({ sections, aliases }) {
  const PARTICLES = `은 는 이 가 을 를 의 에 와 과 도 만 로 으로 에서 에게 한테 께 부터 까지 보다 처럼
    마다 조차 마저 밖에 뿐 대로 만큼 같이 하고 랑 이랑 나 이나 란 이란 라 이라 라는 이라는 라고 이라고 라면 이라면
    든 이든 든지 이든지 야 이야 며 이며 고 이고 다 이다 인 인가 인지 일까 입니다 예요 이에요 요 서 써 들`.split(/\s+/);
  const ASKING = /^(뭐야|뭐지|뭔가요|뭐예요|무엇|무엇인가|무엇인가요|뜻|의미)\??$/;
  const squash = (text) => text.normalize("NFKC").toLowerCase().replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\p{N}.]/gu, "");
  const korean = new Map(Object.entries(aliases).map(([alias, term]) => [squash(alias), squash(term)]));
  const terms = new Set(korean.values());

  // The word as typed, then with particles peeled off, stopping at a glossary term.
  function forms(word) {
    const found = new Set([word]);
    for (const form of found) {
      if (form.endsWith("s") && korean.has(form.slice(0, -1))) found.add(form.slice(0, -1));
      if (korean.has(form)) found.add(korean.get(form));
      if (korean.has(form) || terms.has(form)) continue;
      for (const particle of PARTICLES) {
        if (form.endsWith(particle) && form.length - particle.length > 1) found.add(form.slice(0, -particle.length));
      }
    }
    const named = [...found].filter((form) => terms.has(form) || korean.has(form));
    return named.length ? named : [...found];
  }

  // Every pattern must occur. Longer matches count for more, and so does the title.
  function score({ title, passages, minor }, patterns) {
    const size = (text, pattern, most) => (text.match(pattern) ?? []).slice(0, most).join("").length;
    const body = passages.join("\n\n\n\n\n");
    const points = patterns.map((pattern) => 8 * size(title, pattern, 1) + size(body, pattern, 6));
    return points.includes(0) ? 0 : (minor ? 0.1 : 1) * points.reduce((a, b) => a + b, 0);
  }

  function highlighted(tag, text, pattern) {
    return make(tag, {}, ...text.split(pattern).map((piece, i) => (i % 2 ? make("mark", {}, piece) : piece)));
  }

  function passage({ passages }, pattern) {
    const text = passages.find((each) => each.search(pattern) >= 0) ?? passages[0] ?? "";
    const start = Math.max(0, text.search(pattern) - 50);
    // Cut at spaces, since half a number is a wrong number.
    const [from, to] = [start && text.lastIndexOf(" ", start) + 1, `${text} `.indexOf(" ", Math.min(text.length, start + 160))];
    return highlighted("p", (from ? "…" : "") + text.slice(from, to) + (to < text.length ? "…" : ""), pattern);
  }

  function find(query) {
    const [, kind = "", number, unit] = query.match(/^(연습|그림|식|정리|정의)?\s*(?:문제)?\s*(\d+\.\d+)\s*(번|절)?$/) ?? [];
    if (unit === "절") return sections.filter(({ title }) => title.startsWith(`${number} `)).map((section) => ({ section, marked: [number] }));
    const named = kind || unit || query.startsWith("문제") ? number && (kind || "연습") + number : "";
    // Read the query as one phrase, and as separate words that must all occur.
    const typed = named ? [named] : query.split(/\s+/).filter((word, i) => !i || !ASKING.test(word));
    const phrase = forms(squash(typed.join("")));
    const isTerm = phrase.some((form) => terms.has(form));
    const words = isTerm ? [] : typed.map(squash).filter((word) => word && !PARTICLES.includes(word)).map(forms);
    const [whole, apart] = [[patternOf(phrase)], words.map(patternOf)];
    return sections
      .map((section) => {
        const together = score(section, whole);
        return { section, points: 10 * together + score(section, apart), marked: together ? phrase : words.flat() };
      })
      .filter((hit) => hit.points)
      .sort((a, b) => b.points - a.points);
  }

  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 100);
  const status = document.getElementById("search-status");
  document.querySelector("input[name=q]").value = query;
  if (!squash(query)) {
    status.textContent = "위의 검색창에 찾을 말을 한글이나 영어로 입력한다.";
    return;
  }
  const hits = find(query.normalize("NFKC"));
  status.textContent = hits.length
    ? `‘${query}’ 검색 결과: ${hits.length}곳`
    : `‘${query}’ 검색 결과가 없다. 더 짧은 말로 찾아보자.`;
  for (const { section, marked } of hits) {
    const pattern = patternOf(marked);
    const href = section.url.replace("#", `?${new URLSearchParams({ mark: marked.join(" ") })}#`);
    const link = Object.assign(highlighted("a", section.title, pattern), { href });
    const page = section.page === section.title ? "" : make("small", {}, section.page);
    document.getElementById("search-results").append(make("li", {}, link, " ", page, passage(section, pattern)));
  }
}
