"use strict";
// Draws the report. The address after "#" says what is open: a test, and a step of its first
// counterexample, or a file, and a line. All that comes from the data goes in as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const run = data.run;
const sources = new Map(Object.entries(data.sources));
const coverage = new Map(Object.entries(run.coverage ?? {}));

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat(3)) if (child || child === 0) element.append(child);
  return element;
}

const link = (to, ...children) => Object.assign(make("a", "", children), { href: "#" + new URLSearchParams(to) });
const row = (...cells) => make("tr", "", cells.map(cell => (cell?.tagName === "TD" ? cell : make("td", "", cell))));
const value = text => make("td", "value", text);
const section = (title, rows) => rows.length > 0 && [make("h3", "", title), make("table", "", rows)];
const seconds = s => (s < 1 ? (s * 1000).toFixed(1) + " ms" : s.toFixed(2) + " s");
const pathOf = at => data.paths[(at.directory ?? "") + "\n" + at.file] ?? at.file;
const nameOf = test => (test.crate ? test.crate + "::" : "") + test.name;
const said = item => item.summary + (item.detail ? ": " + item.detail : "");
const isGenerated = at => at.function?.includes("__cupel_");
const sign = { verified: "✓", failed: "✗", inconclusive: "?" };

function position(at) {
  if (!at.file) return "";
  const text = pathOf(at) + (at.line ? ":" + at.line : "");
  return sources.has(pathOf(at)) ? link({ file: pathOf(at), line: at.line ?? 1 }, text) : make("span", "faint", text);
}

const keywords = `as async auto await bool break case catch char class const constexpr continue crate default delete do
  double dyn else enum extern false float fn for goto if impl in inline int let long loop match mod move mut namespace
  new nullptr operator private pub public ref return self Self short signed sizeof static struct switch template this
  throw trait true try type typedef typename union unsafe unsigned use using virtual void volatile where while
  [iu](?:8|16|32|64|128|size) f32 f64 u?int\\d+_t size_t`.split(/\s+/).join("|");
const token = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/.source,
  /(?<string>"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^'\n]*|\\')')/.source,
  /(?<directive>#!?\[.*\]|#[ \t]*[a-z]+)/.source,
  /(?<number>\b\d[\w.]*)/.source,
  `\\b(?<keyword>${keywords})\\b`,
].join("|"), "g");

// highlight returns the nodes of each line.
function highlight(text) {
  const lines = [[]];
  const put = (kind, piece) => piece.split("\n").forEach((part, i) => {
    if (i > 0) lines.push([]);
    lines.at(-1).push(kind ? make("span", kind, part) : part);
  });
  let end = 0;
  for (const match of text.matchAll(token)) {
    put("", text.slice(end, match.index));
    put(Object.keys(match.groups).find(kind => match.groups[kind]), match[0]);
    end = match.index + match[0].length;
  }
  put("", text.slice(end).replace(/\n$/, ""));
  return lines;
}

function listing(path, marks = []) {
  const byLine = Map.groupBy(marks, mark => mark.line);
  return make("div", "source", highlight(sources.get(path) ?? "").map((nodes, i) => {
    const here = byLine.get(i + 1) ?? [];
    const reach = here.find(mark => !mark.branch)?.reach ?? "";
    const arms = here.filter(mark => mark.branch);
    const taken = arms.filter(arm => arm.tests).length;
    const tally = make("span", "arms " + (taken < arms.length ? "failed" : "faint"), arms.length > 0 && `${taken}/${arms.length}`);
    tally.title = arms.map(arm => `column ${arm.column}, arm ${(arm.arm ?? 0) + 1}: ${arm.reach}`).join("\n");
    return Object.assign(make("div", "line " + reach, make("span", "gutter", i + 1), tally, make("span", "", nodes)), { title: reach });
  }));
}

function share(marks, branches) {
  const all = marks.filter(mark => Boolean(mark.branch) === branches);
  return `${all.filter(mark => mark.tests).length}/${all.length}`;
}

function coverageTable(files, test) {
  return section("Coverage", [...files].map(([file, marks]) => row(
    link(test === undefined ? { file } : { file, test }, file), share(marks, false) + " lines", share(marks, true) + " branch arms")));
}

function timeTable(tests) {
  const spots = new Map();
  const charge = (name, at, time) => {
    const key = [name, at.file, at.line].join("\n");
    spots.set(key, { name, at, time: time + (spots.get(key)?.time ?? 0) });
  };
  for (const test of tests.filter(test => !test.cached)) {
    let rest = test.stats.executing_seconds + test.stats.solving_seconds;
    for (const spot of test.profile ?? []) {
      charge(isGenerated(spot.at) ? "making the inputs" : (spot.loop ? "loop in " : "") + spot.at.function, spot.at, spot.seconds);
      rest -= spot.seconds;
    }
    charge("starting up, and deciding the checks", {}, Math.max(rest, 0));
  }
  const slowest = [...spots.values()].sort((a, b) => b.time - a.time).slice(0, 20);
  return section("Where the time went", slowest.map(spot =>
    row(seconds(spot.time), Object.assign(make("meter"), { max: slowest[0].time, value: spot.time }), spot.name, position(spot.at))));
}

function stepper(failure, first) {
  const steps = failure.steps?.length ? failure.steps : [{ at: failure.at, variables: [] }];
  const last = steps.length - 1;
  const slider = Object.assign(make("input"), { type: "range", max: last, ariaLabel: "Step", oninput: () => show(Number(slider.value)) });
  const label = make("span", "step"), code = make("div"), variables = make("div", "variables");
  const over = () => steps.findIndex((step, i) => i > current && step.depth <= steps[current].depth);
  const moves = [["First", () => 0], ["Back", () => current - 1], ["Next", () => current + 1], ["Over", () => (over() < 0 ? last : over())], ["Fault", () => last]];
  const buttons = moves.map(([text, target]) => Object.assign(make("button", "", text), { onclick: () => show(target()) }));
  let current, shownPath;

  function show(index) {
    current = slider.value = Math.max(0, Math.min(last, index));
    const step = steps[current];
    if (pathOf(step.at) !== shownPath) code.replaceChildren(listing((shownPath = pathOf(step.at))));
    const source = code.firstChild, line = source.children[step.at.line - 1];
    source.querySelector(".here")?.classList.remove("here", "fault");
    line?.classList.add("here", current === last ? "fault" : "here");
    if (line) source.scrollTop = line.offsetTop - source.clientHeight / 2;
    buttons.forEach((button, i) => (button.disabled = current === (i < 2 ? 0 : last)));
    label.replaceChildren(step.number ? `step ${step.number} of ${steps[last].number}, in ` : "", step.at.function ?? "", " ", position(step.at));
    const before = steps.findLast((other, i) => i < current && other.depth <= step.depth);
    variables.replaceChildren(make("table", "", step.variables.map(v => {
      const line = row(value(v.name), value(v.value), make("td", "faint", v.type));
      line.classList.toggle("changed", before?.depth === step.depth && !before.variables.some(old => old.name === v.name && old.value === v.value));
      return line;
    })));
  }

  queueMicrotask(() => show(first ?? last));
  return make("div", "stepper", make("div", "controls", buttons, slider, label), code, variables);
}

const stack = frames => section("Call stack", frames.filter(at => !at.library && !isGenerated(at)).map(at => row(at.function, position(at))));

function failureView(failure, step) {
  return [
    make("div", "message failed", make("b", "", `${said(failure)} [${failure.kind}] `), position(failure.at),
      failure.clause && make("div", "", `This is undefined behaviour (C17 ${failure.clause}).`),
      failure.block && make("div", "", `The memory is ${failure.block.description}.`),
      (failure.approximations ?? []).map(what => make("div", "", `This execution rests on an approximation of ${what}.`)),
      failure.replay && make("div", "", "To replay it natively, run " + failure.replay)),
    section("Inputs", failure.inputs.map(input => row(value(input.name ?? input.source + "()"), value(input.value), make("td", "faint", input.type), position(input.at)))),
    make("h3", "", "Counterexample"), stepper(failure, step), stack(failure.stack),
  ];
}

function testView(index, step) {
  const test = run.tests[index];
  return [
    make("h2", "", nameOf(test) + ": ", make("span", test.verdict, test.verdict)),
    make("div", "faint", [...(test.qualifiers ?? []), test.cached ? "proved by an earlier run" : seconds(test.stats.seconds)].join("; ")),
    test.inductions?.map(loop => make("div", "faint", "By induction on the loop at ", position(loop.at))),
    test.trusted && make("div", "faint", "Trusting the contracts of " + test.trusted.join(", ")),
    test.conventions && make("div", "faint", `By ${test.conventions.name}; checks off: ${test.conventions.checks_off?.join(", ") || "none"}`),
    test.failures.map((failure, i) => failureView(failure, i === 0 ? step : undefined)),
    test.gaps.map(gap => [make("div", "message inconclusive", make("b", "", said(gap) + " "), position(gap.at), gap.advice && make("div", "", "Next: " + gap.advice)), stack(gap.stack)]),
    section("Covers", test.covers.map(cover => row(make("td", cover.status, cover.status), value(cover.label), position(cover.at)))),
    coverageTable(Object.entries(test.coverage ?? {}), index), timeTable([test]),
  ];
}

function fileView(path, test, line) {
  const source = listing(path, (test ? new Map(Object.entries(test.coverage ?? {})) : coverage).get(path));
  source.children[line - 1]?.classList.add("here");
  queueMicrotask(() => source.querySelector(".here")?.scrollIntoView({ block: "center" }));
  const legend = { reached: "reached", excluded: "excluded by assumptions", unreached: "not reached", undecided: "undecided" };
  return [
    make("h2", "", path),
    make("p", "legend", Object.entries(legend).map(([reach, text]) => make("span", reach, text)), test ? "by " + nameOf(test) : "by all the tests"),
    source,
  ];
}

function overview() {
  return [
    make("h2", "", "Overview"),
    section("Not verified", run.tests.flatMap((test, i) => [...test.failures, ...test.gaps].map(item =>
      row(make("td", test.verdict, sign[test.verdict]), link({ test: i }, nameOf(test)), said(item), position(item.at))))),
    coverageTable(coverage), timeTable(run.tests),
    section("Skipped", (run.skipped ?? []).map(skipped => row(skipped.name, make("td", "faint", skipped.reason)))),
  ];
}

const rank = ([, test]) => ["failed", "inconclusive", "verified"].indexOf(test.verdict);
const entries = [...run.tests.entries()].sort((a, b) => rank(a) - rank(b)).map(([i, test]) => link({ test: i },
  make("span", test.verdict, sign[test.verdict]), make("span", "name", nameOf(test)), make("small", "", test.cached ? "cached" : seconds(test.stats.seconds))));
const files = [...sources.keys()].map(file => link({ file }, make("span", "name", file), coverage.has(file) && make("small", "", share(coverage.get(file), false))));
const filter = Object.assign(make("input"), { type: "search", placeholder: "Filter" });
filter.oninput = () => [...entries, ...files].forEach(entry => (entry.hidden = !entry.querySelector(".name").textContent.includes(filter.value)));
const tallies = Object.keys(sign).map(verdict => [verdict, run.tests.filter(test => test.verdict === verdict).length]);
const main = make("main");
document.body.append(
  make("header", "", make("h1", "", link({}, "Cupel")), tallies.map(([verdict, count]) => count > 0 && make("b", verdict, `${count} ${verdict}`)),
    run.shard && make("span", "faint", `shard ${run.shard.number} of ${run.shard.count}`)),
  make("nav", "", filter, make("h3", "", "Tests"), entries, make("h3", "", "Files"), files), main);

function open() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const number = name => (asked.has(name) ? Number(asked.get(name)) : undefined);
  const test = run.tests[number("test")];
  const view = asked.has("file") ? fileView(asked.get("file"), test, number("line")) : test ? testView(number("test"), number("step")) : overview();
  main.replaceChildren(make("div", "", view.flat(3)));
  main.scrollTop = 0;
  for (const entry of [...entries, ...files]) entry.classList.toggle("open", entry.hash === location.hash);
}

addEventListener("hashchange", open);
open();
