// Keeps tables, code and formulas whole on a narrow screen, downloads notebooks without a server,
// and lets the search find a term of the glossary by any form of its words.

// Names each cell by the headings above it, for when the row is no longer a row.
function labelCells(table) {
  const heads = [...table.querySelectorAll("thead th")].map((th) => [th, th.getBoundingClientRect()]);
  for (const cell of table.querySelectorAll("tbody :is(th, td)")) {
    const { left, right } = cell.getBoundingClientRect(), middle = (left + right) / 2;
    const above = heads.filter(([, box]) => box.left < middle && middle < box.right);
    cell.dataset.label = above.map(([th]) => th.textContent.trim()).filter(Boolean).join(", ");
  }
}

const isSqueezed = (cell) => cell.textContent.length > 60 && cell.offsetWidth < 120;

// A table that is too wide, or has sentences in slim columns, shows each row as a block.
function fitTable(table) {
  table.classList.remove("stacked");
  const tooWide = table.scrollWidth > table.parentElement.clientWidth + 1;
  const squeezed = !table.matches(".matrix") && [...table.querySelectorAll("td")].some(isSqueezed);
  if (!tooWide && !squeezed) return;
  labelCells(table);
  table.classList.add("stacked");
}

// A formula that is too wide shrinks.
function fitFormula(box) {
  box.style.fontSize = "";
  const width = box.querySelector("mjx-math")?.offsetWidth;
  if (width > box.clientWidth) box.style.fontSize = `${Math.floor(98 * box.clientWidth / width)}%`;
}

// Makes each line of code a block that knows its indentation. Pygments closes its tags in each line.
function markLines(pre) {
  const depths = pre.textContent.split("\n").map((line) => line.match(/^ */)[0].length);
  pre.innerHTML = pre.innerHTML.replace(/\n$/, "").split("\n")
    .map((line, k) => `<span class="line" style="--depth: ${depths[k]}ch">${line}\n</span>`).join("");
}

function keepFitted(elements, fit) {
  for (const element of elements) {
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === width) return;
      width = contentRect.width;
      requestAnimationFrame(() => fit(element));
    }).observe(element.parentElement);
  }
}

// A page opened from a folder may neither fetch a file nor force its download, but may run a script.
function downloadFromFolder(event) {
  event.preventDefault();
  const address = event.currentTarget.href;
  window.saveNotebook = (text) => Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" })),
    download: decodeURIComponent(address.split("/").pop()),
  }).click();
  document.head.append(Object.assign(document.createElement("script"), { src: `${address}.js` }));
}

// Sphinx stems the words of pages but not the names of terms, so "rescaled" would miss "Rescaling".
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const find = Search.performObjectSearch, stem = (word) => new Stemmer().stemWord(word);
  Search.performObjectSearch = (word, words) =>
    [...find(word, words), ...find(stem(word), new Set([...words].map(stem)))];
});

addEventListener("load", async () => {
  for (const link of document.querySelectorAll("a.btn-download-source-button[href$='.ipynb']")) {
    link.download = "";
    if (location.protocol === "file:") link.addEventListener("click", downloadFromFolder);
  }
  document.querySelectorAll("article .cell_input pre, article .highlight-python pre").forEach(markLines);
  keepFitted(document.querySelectorAll("article table"), fitTable);
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  document.querySelectorAll("article table:has(mjx-container)").forEach(fitTable);
  keepFitted(document.querySelectorAll("article div.math"), fitFormula);
});
