// Opened from disk, a browser shows a notebook's JSON instead of saving it, and allows no fetch.
// So the build also writes each notebook as a script that calls saveText.
function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

if (location.protocol === "file:") {
  document.querySelector(".downloads [href$='.ipynb']")?.addEventListener("click", (event) => {
    event.preventDefault();
    document.head.append(Object.assign(document.createElement("script"), { src: `${event.target.href}.js` }));
  });
}
