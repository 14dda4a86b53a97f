// What a search matches, and arriving at it: on the marked word, with its folds open.

// `forms` hold only letters, digits and decimal points. Anything else may stand between them in the text.
function patternOf(forms) {
  const one = (form) => [...form].map((character, i) => {
    const [inNumber, startsNumber] = [/^[\d.]{2}$/.test(form.slice(i - 1, i + 1)), /\d/.test(character) && i === 0];
    const before = inNumber ? ",?" : startsNumber ? "(?<![\\d.])" : i ? "[^\\p{L}\\p{N}]{0,4}" : "";
    return before + character.replace(".", "\\.");
  }).join("") + (/^(연습|그림|식|정리|정의)\d+\.\d+$/.test(form) ? "(?!\\d)" : "");
  const safe = forms.filter((form) => /^[\p{L}\p{N}.]{1,100}$/u.test(form)).sort((a, b) => b.length - a.length);
  return new RegExp(`(${safe.map(one).join("|") || "(?!)"})`, "giu");
}

(() => {
  const PLACES = "section, .exercise, .solution, .glossary, .citation"; // as in outputs/search.py
  const target = () => store.attempt(() => document.getElementById(decodeURIComponent(location.hash.slice(1))));
  const unfold = (element) => {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  };

  function mark(place, pattern) {
    const roots = place.matches("dt") ? [place, place.nextElementSibling] : [place];
    const texts = roots.flatMap((root) => {
      const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
      while (walker.nextNode()) found.push(walker.currentNode);
      return found;
    }).filter(({ parentElement: parent }) => parent.closest(PLACES) === place.closest(PLACES)
      && !parent.closest("annotation, form, button, .my-guess, .explorer"));
    const matches = [...texts.map((text) => text.data).join("").matchAll(pattern)];
    let start = 0;
    // A match may run over several text nodes, as in highlighted code.
    return texts.flatMap((text) => {
      const [from, to] = [start, (start += text.length)];
      return matches.filter((match) => match.index < to && match.index + match[0].length > from).reverse().flatMap((match) => {
        const range = new Range();
        range.setStart(text, Math.max(match.index - from, 0));
        range.setEnd(text, Math.min(match.index + match[0].length, to) - from);
        if (!range.toString().trim()) return [];
        const marked = make("mark");
        range.surroundContents(marked);
        return marked;
      }).reverse();
    });
  }

  function arrive(forms) {
    const place = target();
    if (!place) return;
    const [first] = forms ? mark(place, patternOf(forms.split(" "))) : [];
    if (forms && !first && place.matches("figure")) place.classList.add("found"); // The word is in the picture.
    if (forms !== undefined && store.returned) return;
    unfold(first ?? place);
    const show = () => (first ?? place).scrollIntoView({ block: first ? "center" : "start" });
    if (forms !== undefined) holdPlace(show);
    else if (place.closest("details")) show();
  }
  addEventListener("DOMContentLoaded", () => arrive(new URLSearchParams(location.search).get("mark")));
  addEventListener("hashchange", () => arrive());
})();
