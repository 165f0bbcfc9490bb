// Plays a run in a briefing's web page. Lengths are metres from the map's top left corner, and times are seconds.
(function () {
  "use strict";

  const run = JSON.parse(document.getElementById("run").textContent);
  const player = document.getElementById("player");
  const symbolSize = 56;
  const quietSpeed = Math.max(1, run.end / 40);

  function make(parent, tag, attributes) {
    const drawn = tag === "svg" || parent instanceof SVGElement;
    const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
    set(element, attributes || {});
    return parent.appendChild(element);
  }

  function set(element, attributes) {
    Object.keys(attributes).forEach((name) => element.setAttribute(name, attributes[name]));
  }

  function addTile(tile) {
    const [x, y, width, height] = tile.area;
    return make(map, "image", { x, y, width, height, preserveAspectRatio: "none", href: "data:image/jpeg;base64," + tile.map });
  }

  const map = make(player, "svg", { id: "map", role: "img", "aria-label": "The run on the map" });
  map.style.cssText = "height: min(70vh, 620px); background: #dadee4; touch-action: none; cursor: grab";
  addTile(run);
  const closeUps = run.episodes.map((episode) => (episode.map ? addTile(episode) : null));
  const trails = run.units.map((unit) =>
    make(map, "polyline", { fill: "none", stroke: unit.colour, "stroke-width": 2.5, "stroke-linejoin": "round", "vector-effect": "non-scaling-stroke" }));
  const marks = run.units.map((unit) => {
    const mark = make(map, "g", { class: "unit" });
    const half = symbolSize / 2;
    make(mark, "image", { x: -half, y: -half, width: symbolSize, height: symbolSize, href: "data:image/png;base64," + run.symbols[unit.symbol] });
    return mark;
  });
  const lettering = { fill: "#181c24", stroke: "#fff", "stroke-width": 4, "paint-order": "stroke", "font-weight": 600 };
  const labels = run.units.map(() => make(map, "text", lettering));
  const ruler = make(map, "g");
  const rule = make(ruler, "rect", { height: 5, fill: "#181c24", stroke: "#fff" });
  const ruleWords = make(ruler, "text", Object.assign({ id: "scale", y: -6 }, lettering));

  const bar = make(player, "div");
  bar.style.cssText = "display: flex; gap: 12px; align-items: center; flex-wrap: wrap";
  const button = make(bar, "button", { id: "play" });
  button.style.width = "5em";
  const slider = make(bar, "input", { id: "time", type: "range", min: 0, max: run.end, step: "any", "aria-label": "Time" });
  slider.style.flex = 1;
  const clock = make(bar, "strong", { id: "clock" });
  const choice = make(bar, "label");
  const paced = make(choice, "input", { type: "checkbox", checked: "" });
  choice.append(" Slow down and close in for contact");
  const caption = make(player, "p", { id: "caption" });
  caption.style.minHeight = "3em";

  let now = 0;
  let playing = false;
  let view = run.area.slice();
  let chosenView = null;

  const lastBy = (entries) => entries.filter((entry) => entry.from <= now).pop();
  const clockAt = (seconds) => new Date(1000 * (run.start + seconds)).toISOString().slice(11, 19);
  const episodeAhead = () => (paced.checked ? run.episodes.find((episode) => episode.to >= now) : undefined);

  function episodeNow() {
    const episode = episodeAhead();
    return episode && episode.from <= now ? episode : null;
  }

  // The places that a unit has passed, ending where it now is.
  function trailOf(track) {
    const places = [];
    let i = 0;
    for (; i < track.length && track[i] <= now; i += 3) {
      places.push([track[i + 1], track[i + 2]]);
    }
    if (i > 0 && i < track.length) {
      const share = (now - track[i - 3]) / (track[i] - track[i - 3]);
      places.push([1, 2].map((k) => track[i - 3 + k] + share * (track[i + k] - track[i - 3 + k])));
    }
    return places;
  }

  const metresPerPixel = () => Math.max(view[2] / map.clientWidth, view[3] / map.clientHeight);

  // Those of one group who are close together and fare alike share a symbol, and no label covers another.
  function drawUnits() {
    const pixel = metresPerPixel();
    const shown = [];
    run.units.forEach((unit, i) => {
      const trail = trailOf(unit.track);
      const state = lastBy(unit.states);
      const place = trail[trail.length - 1];
      const hidden = !place || !state || state.hidden;
      const host = hidden ? null : shown.find((other) => other.unit.group === unit.group && other.state.says === state.says &&
        Math.hypot(other.place[0] - place[0], other.place[1] - place[1]) < 24 * pixel);
      marks[i].style.display = hidden || host ? "none" : "";
      labels[i].textContent = "";
      trails[i].setAttribute("points", hidden ? "" : trail.join(" "));
      if (host) {
        host.count += 1;
      } else if (!hidden) {
        shown.push({ unit, state, place, count: 1, mark: marks[i], label: labels[i] });
      }
    });
    // Boxes are in pixels: left, top, width and height.
    const taken = shown.map(({ place }) => [place[0] / pixel - 14, place[1] / pixel - 11, 28, 22]);
    const isFree = (box) => taken.every((other) => [0, 1].some((k) => box[k] >= other[k] + other[k + 2] || other[k] >= box[k] + box[k + 2]));
    shown.forEach(({ unit, state, place, count, mark, label }) => {
      set(mark, { transform: `translate(${place.join(" ")}) scale(${pixel})`, opacity: state.out ? 0.7 : 1 });
      label.textContent = unit.name + (count > 1 ? " ×" + count : "") + (state.says ? " · " + state.says : "");
      const width = label.getComputedTextLength();
      const box = [[19, -8], [-19 - width, -8], [-width / 2, -32], [-width / 2, 16]]
        .map(([x, y]) => [place[0] / pixel + x, place[1] / pixel + y, width, 16]).find(isFree);
      if (box) {
        taken.push(box);
        set(label, { transform: `scale(${pixel}) translate(${box[0]} ${box[1] + 12})` });
      } else {
        label.textContent = "";
      }
    });
  }

  function drawRuler() {
    const pixel = metresPerPixel();
    const decade = Math.pow(10, Math.floor(Math.log10(160 * pixel)));
    const metres = [5, 2, 1].map((figure) => figure * decade).find((length) => length <= 160 * pixel);
    const left = view[0] + view[2] / 2 - (map.clientWidth / 2 - 14) * pixel;
    const foot = view[1] + view[3] / 2 + (map.clientHeight / 2 - 18) * pixel;
    set(ruler, { transform: `translate(${left} ${foot}) scale(${pixel})` });
    set(rule, { width: metres / pixel });
    ruleWords.textContent = (metres < 1000 ? metres + " m" : metres / 1000 + " km") + " · north is up";
  }

  // `share` is how much of the way to the wanted view the camera goes.
  function draw(share) {
    const episode = episodeNow();
    const wanted = chosenView || (episode || run).area;
    view = view.map((figure, i) => figure + share * (wanted[i] - figure));
    map.setAttribute("viewBox", view.join(" "));
    closeUps.forEach((tile, i) => tile && set(tile, { visibility: run.episodes[i] === episode ? "visible" : "hidden" }));
    drawUnits();
    drawRuler();
    const latest = lastBy(run.captions);
    caption.textContent = latest ? clockAt(latest.from) + "  " + latest.text : "";
    clock.textContent = clockAt(now);
    button.textContent = playing ? "Pause" : "Play";
    slider.value = now;
  }

  function advance(before, time) {
    if (!playing) {
      return;
    }
    const elapsed = Math.min(0.1, Math.max(0, time - before) / 1000);
    const ahead = episodeAhead();
    now = episodeNow() ? now + elapsed * Math.min(run.slow, quietSpeed) : Math.min(now + elapsed * quietSpeed, ahead ? ahead.from : run.end);
    now = Math.min(now, run.end);
    playing = now < run.end;
    draw(playing ? Math.min(1, 6 * elapsed) : 1);
    requestAnimationFrame((next) => advance(time, next));
  }

  function goTo(seconds) {
    now = Math.min(Math.max(seconds, 0), run.end);
    draw(1);
  }

  function look(area) {
    chosenView = area && area[2] < run.area[2] ? area : null;
    draw(1);
  }

  button.addEventListener("click", () => {
    playing = !playing;
    goTo(playing && now >= run.end ? 0 : now);
    requestAnimationFrame((time) => advance(time, time));
  });
  slider.addEventListener("input", () => goTo(Number(slider.value)));
  paced.addEventListener("change", () => look(null));
  window.addEventListener("resize", () => draw(1));
  map.addEventListener("dblclick", () => look(null));
  map.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) {
      look([view[0] - event.movementX * metresPerPixel(), view[1] - event.movementY * metresPerPixel(), view[2], view[3]]);
    }
  });
  map.addEventListener("wheel", (event) => {
    if (event.ctrlKey) {
      event.preventDefault();
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
      const factor = event.deltaY > 0 ? 1.25 : 0.8;
      look([at.x + (view[0] - at.x) * factor, at.y + (view[1] - at.y) * factor, view[2] * factor, view[3] * factor]);
    }
  });
  document.addEventListener("click", (event) => event.target.dataset.time && goTo(Number(event.target.dataset.time)));
  draw(1);
})();
