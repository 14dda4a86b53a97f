// Draws the scenes that biaslab.explorers computed. No statistics happen here.
function showExplorer(figureId, data) {
  const add = (parent, tag, attributes = {}, text = "") => {
    const inSvg = tag === "svg" || parent instanceof SVGElement;
    const child = inSvg
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
    child.textContent = text;
    return parent.appendChild(child);
  };

  // Each chart is built once and returns the function that moves it to a scene.
  function lineChart(parent) {
    const [left, right, top, bottom] = [44, 312, 24, 190];
    const x = (i) => left + ((right - left) * i) / (data.places.length - 1);
    const y = (percent) => bottom - ((bottom - top) * percent) / 100;
    const svg = add(parent, "svg", { viewBox: "0 0 324 228", role: "img", "aria-label": data.measure });
    add(svg, "text", { x: 0, y: 12 }, data.measure);
    for (const tick of [0, 25, 50, 75, 100]) {
      add(svg, "line", { x1: left, x2: right, y1: y(tick), y2: y(tick) });
      add(svg, "text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick}%`);
    }
    data.places.forEach((place, i) => {
      if (i && place % 10) return;
      add(svg, "text", { x: x(i), y: bottom + 17, "text-anchor": "middle" }, place);
    });
    add(svg, "text", { x: (left + right) / 2, y: bottom + 34, "text-anchor": "middle" }, data.axis);
    const marks = data.names.map((_, s) => [
      add(svg, "polyline", { class: `series-${s}` }),
      add(svg, "circle", { class: `series-${s}`, r: 3 }),
    ]);
    return (scene) => scene.forEach((values, s) => {
      const [line, dot] = marks[s];
      line.setAttribute("points", values.map((value, i) => `${x(i)},${y(value)}`).join(" "));
      dot.setAttribute("cx", x(values.length - 1));
      dot.setAttribute("cy", y(values.at(-1)));
    });
  }

  function barChart(parent) {
    const chart = add(parent, "div", { class: "bars", role: "img", "aria-label": data.measure });
    const bars = data.places.map((place) => {
      add(chart, "span", {}, place);
      const group = add(chart, "div");
      return data.names.map((_, s) => {
        const row = add(group, "div", { class: "bar" });
        return [add(row, "span", { class: `series-${s}` }), add(row, "span")];
      });
    });
    add(parent, "p", { class: "measure" }, data.measure);
    return (scene) => scene.forEach((values, s) => values.forEach((value, i) => {
      const [bar, label] = bars[i][s];
      bar.style.width = `calc((100% - 3.6em) * ${value / 100})`;
      label.textContent = `${value.toFixed(1)}%`;
    }));
  }

  const figure = document.getElementById(figureId);
  const panel = document.createElement("div");
  panel.className = "explorer";
  const form = add(panel, "div", { class: "controls" });
  const controls = data.controls.map((control) => {
    const label = add(form, "label", {}, `${control.label} `);
    const shown = control.slider ? add(label, "b", { "aria-hidden": "true" }) : null;
    const input = control.slider
      ? add(label, "input", { type: "range", min: 0, max: control.options.length - 1 })
      : add(label, "select");
    if (!control.slider) control.options.forEach((text, i) => add(input, "option", { value: i }, text));
    input.value = control.start;
    return { ...control, input, shown };
  });
  const isBars = typeof data.places[0] === "string";
  if (data.names.length > 1) {
    const legend = add(panel, "p", { class: isBars ? "legend" : "legend of-lines" });
    data.names.forEach((name, s) => {
      const entry = add(legend, "span");
      add(entry, "span", { class: `key series-${s}` });
      entry.append(name);
    });
  }
  const moveChart = (isBars ? barChart : lineChart)(panel);
  const sentence = add(panel, "p", { class: "result", role: "status" });

  function update() {
    let scene = 0;
    for (const { input, options, shown } of controls) {
      scene = scene * options.length + Number(input.value);
      if (!shown) continue;
      shown.textContent = options[input.value];
      input.setAttribute("aria-valuetext", options[input.value]);
    }
    moveChart(data.percents[scene]);
    sentence.textContent = data.sentences[scene];
  }
  form.addEventListener("input", update);
  update();
  figure.querySelector("img").replaceWith(panel);
}
