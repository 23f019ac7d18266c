// Users' text enters the page only as text nodes, never as HTML.
const PAGE_SIZE = 20;
const SIGNS = { success: "✓", failure: "✗", "no answer": "∅" };
const DISPUTED = "judges disagree";
const byId = (id) => document.getElementById(id);

async function load() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).json();
  data.rows = data.rows.map(([run, shots, clauses, verdict, copy, sentence, raw, notes, tree, disputed]) => (
    { run: data.runs[run], shots, verdict, sentence, raw, tree,
      clauses: clauses.map(([property, relation, target, count, met]) => ({ property, relation, target, count, met })),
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

// Of several clauses, the one whose words are marked: the one filtered for, or else the first unmet.
const foremost = (clauses) =>
  clauses.find(({ property }) => property === form.elements.property.value) ?? clauses.find(({ met }) => !met) ?? clauses[0];

function asked({ property, relation, target, count }) {
  if (!relation) return `${property} ${target}`;
  return `${property}: asked ${relation === "=" ? "" : relation + " "}${target}, got ${count ?? "nothing"}`;
}

function highlighted({ sentence, tree, clauses }) {
  if (!tree) return [sentence];
  const [tokens] = tree;
  const counted = tree[4][clauses.indexOf(foremost(clauses))];
  let rest = sentence;
  return tokens.flatMap((token, word) => {
    const at = rest.indexOf(token);
    const gap = word > 0 && at !== 0 ? " " : "";
    if (at >= 0) rest = rest.slice(at + token.length);
    return [gap, counted.includes(word) ? html("mark", {}, token) : token];
  });
}

function drawTree([tokens, tags, heads, relations], counted, isPath) {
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
  const main = foremost(row.clauses);
  const others = row.clauses.length > 1 ? ` (${row.clauses.filter(({ met }) => met).length} of ${row.clauses.length} met)` : "";
  const summary = html("summary", {},
    html("span", { class: `verdict ${row.verdict}` }, `${SIGNS[row.verdict]} ${row.verdict}`),
    html("span", {}, asked(main) + others,
      html("small", {}, `${row.run}, ${row.shots}-shot`)),
    html("span", { class: "sentence" }, ...highlighted(row), html("small", {}, row.notes.join("; "))));
  const details = html("details", { class: "output" }, summary);
  details.addEventListener("toggle", () => {
    row.clauses.forEach((clause, place) => {
      const meaning = properties[clause.property]?.meaning.replaceAll("`", "");
      const words = row.tree?.[4][place].map((word) => row.tree[0][word]).join(", ");
      const parts = [`${clause.met ? "✓" : "✗"} ${asked(clause)}`, meaning && `It counts ${meaning}`, words && `Counted: ${words}`];
      details.append(html("p", { class: "note" }, parts.filter(Boolean).join(". ") + "."));
    });
    const counted = row.tree?.[4][row.clauses.indexOf(main)];
    if (row.tree) details.append(html("div", { class: "scroll" }, drawTree(row.tree, counted, properties[main.property]?.isPath)));
    else if (main.count !== null) details.append(html("p", { class: "note" }, "There is no tree to show for this count."));
    if (row.raw !== null) details.append(html("pre", {}, row.raw || "(empty output)"));
  }, { once: true });
  return details;
}

const { rows, runs, properties } = await load();
const form = byId("filters");
const OF_A_CLAUSE = ["property", "target"];
const present = (key) => new Set((OF_A_CLAUSE.includes(key) ? rows.flatMap((row) => row.clauses) : rows).map((each) => each[key]));
const ascending = (key) => [...present(key)].filter(Number.isInteger).sort((a, b) => a - b);
const used = present("property");
const choices = {
  run: runs,
  shots: ascending("shots"),
  property: [...new Set([...Object.keys(properties), ...used])].filter((name) => used.has(name)),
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
  const [ofClause, ofRow] = [true, false].map((kind) => wanted.filter(([name]) => OF_A_CLAUSE.includes(name) === kind));
  const meets = (each, filters) => filters.every(([name, value]) => has(each, name, value));
  matches = rows.filter((row) =>
    meets(row, ofRow) && row.clauses.some((clause) => meets(clause, ofClause)) && (!text || row.sentence.toLowerCase().includes(text)));
  show(0);
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", () => show(start - PAGE_SIZE));
byId("next").addEventListener("click", () => show(start + PAGE_SIZE));
show(0);
