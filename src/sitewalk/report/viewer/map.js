// The map: it is drawn from the state, and its camera is steered by the reader.

import { picksOf, themeName } from "./colours.js";
import { Controls, fieldsHiding, optionsOf } from "./controls.js";
import { byId, element, openPage } from "./dom.js";
import { ZOOM_STEP, listenForGestures } from "./gestures.js";
import { Layout } from "./layout.js";
import { Legend } from "./legend.js";
import { MapSearch } from "./map-search.js";
import { describePage } from "./page-panel.js";
import { Painter } from "./painter.js";
import { Panel } from "./panel.js";
import { Scene } from "./scene.js";
import { cached, store } from "./state.js";
import { part, readable } from "./text.js";

const SCALE_TO_TELL_PAGES_APART = 0.6;

export class SiteMap {
  #surface = byId("surface");
  #painter = new Painter();
  #controls = new Controls();
  #legend = new Legend();
  #search = new MapSearch((page) => this.#choose(page));
  #panel = new Panel(byId("selection"), "page", () => this.#surface);
  #aim = null; // keeps the camera on its subject while pages move, until the reader takes over
  #isPointing = false; // a page that is being clicked is in view already

  constructor() {
    listenForGestures(this.#surface, this);
    new ResizeObserver(() => this.#resize()).observe(this.#surface);
    byId("selection").onanimationend = () => this.#uncoverSelected();
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => this.fit();
  }

  load(site) {
    this.scene?.layout.stop();
    this.scene = new Scene(site, new Layout(site, () => this.#rearranged()));
    this.#aim = null;
    this.#controls.load(site);
  }

  tidy(state) {
    const { site } = this.scene;
    const page = site.byPath.get(state.page);
    const isHidden = !page || (page.node && fieldsHiding(page.node, site, state).length > 0);
    return isHidden ? { ...state, page: null } : state;
  }

  draw(state) {
    const { scene } = this;
    const options = optionsOf(scene.site, state);
    const picks = picksOf(state);
    this.#controls.draw(options);
    this.#filter(scene, options.maxDepth, options.hidesMenus, ...picks);
    this.#colour(scene, options.scheme, themeName());
    this.#legend.draw(scene, state);
    scene.highlighted = this.#search.draw(scene.site, state.q);
    this.#resize(); // the map may only now have come into view
    this.#fitPicked(scene, ...picks);
    this.#select(scene, scene.site.byPath.get(state.page));
    this.#painter.redrawDots();
  }

  // Each of these runs again when an argument from `draw` changes, even one that it does not name.

  #filter = cached((scene, maxDepth, hidesMenus) => {
    const { site } = scene;
    const isShown = (node) => fieldsHiding(node, site, store.state).length === 0;
    const links = scene.filter(isShown, hidesMenus);
    this.#painter.show(scene, links);
    const pages = scene.shownNodes.filter((node) => node.kind === "page").length;
    const others = scene.shownNodes.length - pages;
    byId("tally").value = [
      part(pages, site.pageCount, "page"),
      others > 0 && part(others, others, "other URL"),
      part(links.strong.length + links.faint.length, site.links.count, "connection"),
    ].filter(Boolean).join(" · ");
  });

  #colour = cached((scene, scheme) => {
    scene.colourBy(scheme);
    this.#painter.redrawAll();
  });

  #fitPicked = cached(() => this.fit());

  #select = cached((scene, page) => {
    scene.select(page?.node);
    if (!page) return this.#panel.hide();
    const parts = describePage(scene.site, page, (other) => this.#choose(other), "map");
    this.#panel.show(parts, { takesFocus: !this.#isPointing });
    if (page.node && !this.#isPointing) this.#reveal(page.node);
  });

  /** Selects a page from a list, and lifts whatever hides it. */
  #choose(page) {
    const hiding = page.node ? fieldsHiding(page.node, this.scene.site, store.state) : [];
    store.change({ ...Object.fromEntries(hiding.map((field) => [field, null])), page: page.path });
    if (page.node) this.#reveal(page.node);
  }

  get selected() {
    return this.scene.selection?.page;
  }

  click(node) {
    this.#isPointing = true;
    store.change({ page: node?.path });
    this.#isPointing = false;
  }

  fit() {
    const { camera, layout, shownNodes } = this.scene;
    const avoidsPanel = !byId("selection").hidden; // one that opens later must not move the map
    this.#follow(() => camera.fit(layout, shownNodes, avoidsPanel ? this.#freeArea() : camera));
  }

  pan(dx, dy) {
    this.scene.camera.pan(dx, dy);
    this.#steered();
  }

  zoom(factor, ...point) {
    this.scene.camera.zoom(factor, ...point);
    this.#steered();
  }

  drag(node, x, y) {
    this.scene.layout.pin(node.row, ...this.scene.camera.toMap(x, y));
    this.#steered(node);
  }

  nodeAt(x, y) {
    return this.scene.nodeAt(x, y);
  }

  open(page) {
    if (page) openPage(page);
  }

  hover(node) {
    if (node === this.scene.hovered) return;
    this.scene.hovered = node;
    this.#surface.classList.toggle("pointing", Boolean(node));
    this.#painter.redrawDots();
    const tip = byId("tip");
    tip.hidden = !node;
    if (!node) return;
    tip.replaceChildren(element("strong", {}, node.title ?? node.label), readable(node.url));
    const [[x, y], { width, height }] = [this.scene.placeOf(node), this.scene.camera];
    const left = Math.max(Math.min(x + 14, width - tip.offsetWidth - 8), 0);
    const top = y + 14 + tip.offsetHeight < height ? y + 14 : y - 14 - tip.offsetHeight;
    tip.style.translate = `${left}px ${top}px`;
  }

  #reveal({ row }) {
    const { camera, layout } = this.scene;
    camera.scale = Math.max(camera.scale, SCALE_TO_TELL_PAGES_APART);
    this.#follow(() => camera.centre(layout.xs[row], layout.ys[row], this.#freeArea()));
  }

  /** The size of what the panel leaves free. It lies at the right, or on a phone at the foot. */
  #freeArea() {
    const { width, height } = this.scene.camera;
    const { offsetWidth, offsetHeight } = byId("selection");
    if (offsetWidth < width) return { width: width - offsetWidth, height };
    return { width, height: height - offsetHeight };
  }

  #uncoverSelected() {
    if (!this.selected) return; // the panel was closed as it slid in
    const [[x, y], { width, height }] = [this.scene.placeOf(this.selected), this.#freeArea()];
    if (x < 0 || x > width || y < 0 || y > height) this.#reveal(this.selected);
  }

  #follow(aim) {
    this.#aim = aim;
    this.#rearranged();
  }

  #rearranged() {
    if (!this.scene.colouring) return; // the map has not been opened yet
    this.#aim?.();
    this.#painter.redrawAll();
  }

  #steered(dragged = null) {
    this.scene.dragged = dragged;
    this.#aim = null;
    this.hover(null);
    this.#painter.cameraMoved();
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#surface;
    const camera = this.scene?.camera;
    if (!camera || (camera.width === width && camera.height === height)) return;
    Object.assign(camera, { width, height });
    this.#rearranged();
  }
}
