// The map: everything that a reader can do to it.

import { Controls } from "./controls.js";
import { byId, counted, element, number, openPage } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { Layout } from "./layout.js";
import { Painter } from "./painter.js";
import { Scene } from "./scene.js";
import { showSelection } from "./selection.js";

const SCALE_TO_TELL_PAGES_APART = 0.6;

export class SiteMap {
  #painter = new Painter();
  #controls = new Controls(this);
  #surface = byId("surface");
  #aim = null; // keeps the camera on its subject while pages move, until the reader takes over

  constructor() {
    listenForGestures(this.#surface, this);
    new ResizeObserver(() => this.#resize()).observe(this.#surface);
    byId("selection").onanimationend = () => this.#uncoverSelected();
  }

  load(site) {
    this.scene?.layout.stop();
    this.scene = new Scene(site, new Layout(site, () => this.#rearranged()));
    this.#controls.reset(site);
    this.filter();
    this.recolour();
    this.select(null);
    this.#resize();
    this.fit();
  }

  get selected() {
    return this.scene.selection?.page;
  }

  filter() {
    const { site } = this.scene;
    const links = this.scene.filter(this.#controls.filters);
    this.#painter.show(this.scene, links);
    const part = (shown, all, noun) =>
      (shown < all ? `${number(shown)} of ` : "") + counted(all, noun);
    const pages = site.nodes.filter((node) => node.kind === "page" && this.scene.isShown[node.row]);
    byId("tally").value = [
      part(pages.length, site.pageCount, "page"),
      part(links.strong.length + links.faint.length, site.links.count, "connection"),
    ].join(" · ");
  }

  recolour() {
    this.scene.colourBy(this.#controls.scheme);
    this.#controls.showLegend(this.scene.colouring.groups);
    this.#painter.redrawAll();
  }

  highlight(nodes) {
    this.scene.highlighted = nodes && new Set(nodes);
    this.select(null);
  }

  select(page) {
    this.scene.select(page);
    showSelection(this.scene, this);
    this.#painter.redrawDots();
  }

  /** Selects a page and brings it to the middle of what its panel leaves free. */
  reveal(page) {
    const { camera, layout } = this.scene;
    if (!this.scene.isShown[page.row]) this.#controls.showAllDepths();
    this.select(page);
    this.#resize(); // the map may only now have come into view
    camera.scale = Math.max(camera.scale, SCALE_TO_TELL_PAGES_APART);
    this.#follow(() => {
      [camera.x, camera.y] = [layout.xs[page.row], layout.ys[page.row]];
      const { offsetWidth, offsetHeight } = byId("selection");
      const isBeside = offsetWidth < camera.width;
      camera.pan(isBeside ? -offsetWidth / 2 : 0, isBeside ? 0 : -offsetHeight / 2);
    });
    this.#surface.focus();
  }

  fit() {
    this.#follow(() => this.scene.camera.fit(this.scene.layout));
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
    if (page) openPage(page.url);
  }

  hover(node) {
    if (node === this.scene.hovered) return;
    this.scene.hovered = node;
    this.#surface.classList.toggle("pointing", Boolean(node));
    this.#painter.redrawDots();
    const tip = byId("tip");
    tip.hidden = !node;
    if (!node) return;
    tip.replaceChildren(element("strong", {}, node.title ?? node.label), node.url);
    const [[x, y], { width, height }] = [this.scene.placeOf(node), this.scene.camera];
    const left = Math.max(Math.min(x + 14, width - tip.offsetWidth - 8), 0);
    const top = y + 14 + tip.offsetHeight < height ? y + 14 : y - 14 - tip.offsetHeight;
    tip.style.translate = `${left}px ${top}px`;
  }

  #uncoverSelected() {
    if (!this.selected) return; // the panel was closed as it slid in
    const [x, y] = this.scene.placeOf(this.selected);
    const { left, top } = this.#surface.getBoundingClientRect();
    const above = document.elementFromPoint(left + x, top + y);
    if (byId("selection").contains(above)) this.reveal(this.selected);
  }

  #follow(aim) {
    this.#aim = aim;
    this.#rearranged();
  }

  #rearranged() {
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
    if (!this.scene) return;
    Object.assign(this.scene.camera, { width, height });
    this.#rearranged();
  }
}
