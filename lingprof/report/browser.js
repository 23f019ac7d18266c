// Users' text enters the page only as text nodes, never as HTML.
const PAGE_SIZE = 20;
const SIGNS = { success: "✓", failure: "✗", "no answer": "∅" };
const DISPUTED = "judges disagree";
const byId = (id) => document.getElementById(id);

async function load() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).json();
  data.rows = data.rows.map(([run, shots, property, target, count, verdict, copy, sentence, raw, notes, tree, disputed]) => (
    { run: data.runs[run], shots, property, target, count, verdict, sentence, raw, tree,
      notes: disputed ? [...notes, DISPUTED] : notes, copy, [DISPUTED]: disputed }));
  return data;
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function highlighted({ sentence, tree }) {
  if (!tree) return [sentence];
  const [tokens, , , , counted] = tree;
  let rest = sentence;
  return tokens.flatMap((token, word) => {
    const at = rest.indexOf(token);
    const gap = word > 0 && at !== 0 ? " " : "";
    if (at >= 0) rest = rest.slice(at + token.length);
    return [gap, counted.includes(word) ? html("mark", {}, token) : token];
  });
}

function drawTree([tokens, tags, heads, relations, counted], isPath) {
  let width = 0;
  const x = tokens.map((token, word) => {
    const own = Math.max(8.5 * token.length, 8 * tags[word].length, 6 * relations[word].length) + 18;
    return (width += own) - own / 2;
  });
  // An arc sits one level above the highest arc that it spans.
  const arcs = heads
    .map((head, word) => ({ word, head: head - 1, low: Math.min(word, head - 1), high: Math.max(word, head - 1) }))
    .filter((arc) => arc.head >= 0)
    .sort((a, b) => a.high - a.low - (b.high - b.low));
  const heights = tokens.map(() => 0);
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...heights.slice(arc.low, arc.high));
    heights.fill(arc.level, arc.low, arc.high);
  }
  const base = 20 * Math.max(...heights) + 36;
  const root = heads.indexOf(0);
  const lines = [], labels = [];
  const link = (path, word, labelX, labelY, marked) => {
    const tip = `M${x[word] - 3},${base - 5} l3,5 l3,-5`;
    lines.push(svg("path", { d: `${path} ${tip}`, class: marked ? "counted" : "" }));
    labels.push(svg("text", { x: labelX, y: labelY, class: marked ? "relation counted" : "relation" }, relations[word]));
  };
  link(`M${x[root]},16 V${base}`, root, x[root], 12, !isPath && counted.includes(root));
  for (const { word, head, level } of arcs) {
    const [top, side] = [base - 20 * level, Math.sign(word - head)];
    const from = x[head] + 7 * side;
    const path = `M${from},${base} V${top + 6} q0,-6 ${6 * side},-6 H${x[word] - 6 * side} q${6 * side},0 ${6 * side},6 V${base}`;
    link(path, word, (from + x[word]) / 2, top + 4, counted.includes(word) && (!isPath || counted.includes(head)));
  }
  tokens.forEach((token, word) => {
    const mark = counted.includes(word) ? " counted" : "";
    labels.push(svg("text", { x: x[word], y: base + 16, class: "word" + mark }, token));
    labels.push(svg("text", { x: x[word], y: base + 31, class: "tag" + mark }, tags[word]));
  });
  return svg("svg", { width, height: base + 38, role: "img", "aria-label": "Dependency tree" }, ...lines, ...labels);
}

function entry(row, properties) {
  const summary = html("summary", {},
    html("span", { class: `verdict ${row.verdict}` }, `${SIGNS[row.verdict]} ${row.verdict}`),
    html("span", {}, `${row.property}: asked ${row.target}, got ${row.count ?? "nothing"}`,
      html("small", {}, `${row.run}, ${row.shots}-shot`)),
    html("span", { class: "sentence" }, ...highlighted(row), html("small", {}, row.notes.join("; "))));
  const details = html("details", { class: "output" }, summary);
  details.addEventListener("toggle", () => {
    const { meaning, isPath } = properties[row.property];
    details.append(html("p", { class: "note" }, `${row.property}: ${meaning.replaceAll("`", "")}.`));
    if (row.tree) details.append(html("div", { class: "scroll" }, drawTree(row.tree, isPath)));
    else if (row.count !== null) details.append(html("p", { class: "note" }, "There is no tree to show for this count."));
    if (row.raw !== null) details.append(html("pre", {}, row.raw || "(empty output)"));
  }, { once: true });
  return details;
}

const { rows, runs, properties } = await load();
const form = byId("filters");
const present = (key) => new Set(rows.map((row) => row[key]));
const ascending = (key) => [...present(key)].sort((a, b) => a - b);
const used = present("property");
const choices = {
  run: runs,
  shots: ascending("shots"),
  property: Object.keys(properties).filter((name) => used.has(name)),
  target: ascending("target"),
  verdict: [...Object.keys(SIGNS), "copy", ...(present(DISPUTED).has(true) ? [DISPUTED] : [])],
};
for (const [name, values] of Object.entries(choices)) {
  form.elements[name].append(new Option("all", ""), ...values.map((value) => new Option(value, value)));
}

let matches = rows;
let start = 0;
function show(from) {
  start = from;
  const page = matches.slice(start, start + PAGE_SIZE);
  byId("list").replaceChildren(...page.map((row) => entry(row, properties)));
  const [first, last, all] = [start + 1, start + page.length, matches.length].map((n) => n.toLocaleString("en"));
  byId("position").textContent = page.length ? `${first} to ${last} of ${all}` : "No output matches.";
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE_SIZE >= matches.length;
}
form.addEventListener("input", () => {
  const wanted = Object.keys(choices).map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
  const text = form.elements.text.value.toLowerCase();
  const has = (row, name, value) => (name === "verdict" && !(value in SIGNS) ? row[value] : String(row[name]) === value);
  matches = rows.filter((row) =>
    wanted.every(([name, value]) => has(row, name, value)) && (!text || row.sentence.toLowerCase().includes(text)));
  show(0);
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", () => show(start - PAGE_SIZE));
byId("next").addEventListener("click", () => show(start + PAGE_SIZE));
show(0);
