// Draws the scenes that biaslab.explorers computed; biaslab/sketch.py defines the marks.
// No statistics happen here.
function showExplorer(figureId, data) {
  const [ROUND_MS, SLIDE_MS] = [350, 300];
  const add = (parent, tag, attributes = {}, text = "") => {
    const inSvg = tag === "svg" || parent instanceof SVGElement;
    const child = inSvg
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
    child.textContent = text;
    return parent.appendChild(child);
  };

  // One path for all who look alike: an element a person is too slow on a phone.
  function drawPeople(group, points, states, radius) {
    const [r, half] = [radius, 0.9 * radius];
    const circle = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    const square = `m${-half} ${-half}h${2 * half}v${2 * half}h${-2 * half}z`;
    const looks = { a: ["a", circle], b: ["b", square], A: ["a filled", circle], B: ["b filled", square] };
    Object.entries(looks).forEach(([state, [style, shape]], i) => {
      const path = group.children[i] ?? add(group, "path", { class: style });
      path.setAttribute("d", points.map(([x, y], who) => (states[who] === state ? `M${x} ${y}${shape}` : "")).join(""));
    });
    group.shown = points;
  }

  // Each person slides from where she was, so that she is seen to change sides.
  function placePeople(group, points, states, radius) {
    const from = points.map((point, who) => group.shown?.[who] ?? point);
    const moves = from.join() !== points.join() && !matchMedia("(prefers-reduced-motion)").matches;
    const start = performance.now();
    const step = () => {
      const left = moves ? Math.max(0, 1 - (performance.now() - start) / SLIDE_MS) ** 2 : 0;
      const between = points.map((point, who) => point.map((to, axis) => to + left * (from[who][axis] - to)));
      drawPeople(group, between, states, radius);
      if (left) group.frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(group.frame);
    step();
  }

  function paint(svg, scene) {
    const tags = { text: "text", line: "polyline", area: "polygon", people: "g" };
    const unused = Object.fromEntries(Object.values(tags).map((tag) => [tag, [...svg.children].filter((child) => child.tagName === tag)]));
    const elements = scene.map((number) => {
      const [kind, style, place, content, size] = data.marks[number];
      const element = unused[tags[kind]].shift() ?? add(svg, tags[kind]);
      if (element.dataset.mark === String(number)) return element;
      element.dataset.mark = number;
      element.setAttribute("class", style);
      const points = data.places[place];
      if (kind === "people") placePeople(element, points, content, size);
      else if (kind !== "text") element.setAttribute("points", points.join(" "));
      else {
        element.setAttribute("x", points[0][0]);
        element.setAttribute("y", points[0][1]);
        element.textContent = content;
      }
      return element;
    });
    Object.values(unused).flat().forEach((element) => element.remove());
    elements.forEach((element, i) => svg.children[i] === element || svg.insertBefore(element, svg.children[i]));
  }

  function addPlayButton(parent, slider) {
    const button = add(parent, "button", { type: "button" }, "재생");
    let timer = null;
    const stop = () => {
      clearInterval(timer);
      timer = null;
      button.textContent = "재생";
      sentence.setAttribute("role", "status");
    };
    const moveTo = (step) => {
      slider.value = step;
      update();
      if (slider.value === slider.max) stop();
    };
    button.addEventListener("click", () => {
      if (timer) return stop();
      button.textContent = "멈춤";
      sentence.removeAttribute("role"); // or a screen reader would read out every round
      timer = setInterval(() => moveTo(Number(slider.value) + 1), ROUND_MS);
      if (slider.value === slider.max) moveTo(0);
    });
    slider.addEventListener("input", stop);
  }

  // A finger that lands on a slider moves it at once, even if it then scrolls the page.
  function ignoreScrolling(slider) {
    let [before, scrolling] = [slider.value, false];
    const undo = () => {
      if (!scrolling || slider.value === before) return;
      slider.value = before;
      update();
    };
    slider.addEventListener("pointerdown", () => ([before, scrolling] = [slider.value, false]));
    slider.addEventListener("pointercancel", () => {
      scrolling = true;
      undo();
    });
    slider.addEventListener("input", undo);
    slider.addEventListener("touchend", () => setTimeout(() => (scrolling = false)));
  }

  const still = document.querySelector(`#${figureId} img`);
  const panel = document.createElement("div");
  panel.className = "explorer";
  const form = add(panel, "div", { class: "settings" });
  const controls = data.controls.map((control) => {
    const row = control.plays ? add(form, "div", { class: "played" }) : form;
    const label = add(row, "label", {}, `${control.label} `);
    const shown = control.slider ? add(label, "b", { "aria-hidden": "true" }) : null;
    // After Back, a browser would restore the reader's setting over the opening scene.
    const input = control.slider
      ? add(label, "input", { type: "range", min: 0, max: control.options.length - 1, autocomplete: "off" })
      : add(label, "select", { autocomplete: "off" });
    if (!control.slider) control.options.forEach((text, i) => add(input, "option", { value: i }, text));
    input.value = control.start;
    if (control.slider) ignoreScrolling(input);
    if (control.plays) addPlayButton(row, input);
    return { ...control, input, shown };
  });
  const svg = add(panel, "svg", { viewBox: `0 0 ${data.size.join(" ")}`, role: "img" });
  const sentence = add(panel, "p", { class: "result", role: "status" });

  function update() {
    let scene = 0;
    for (const { input, options, shown } of controls) {
      scene = scene * options.length + Number(input.value);
      if (!shown) continue;
      shown.textContent = options[input.value];
      input.setAttribute("aria-valuetext", options[input.value]);
    }
    paint(svg, data.scenes[scene]);
    svg.setAttribute("aria-label", [...svg.querySelectorAll("text")].map((text) => text.textContent).join(", "));
    sentence.textContent = data.sentences[scene];
  }
  form.addEventListener("input", update);
  // Tab brings only the control into view.
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible:not(:active)") && !panel.closest(".reveal")) requestAnimationFrame(() => panel.scrollIntoView({ block: "nearest" }));
  });
  update();
  still.replaceWith(panel);
}
