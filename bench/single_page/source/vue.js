import { createApp, h, onMounted, reactive, ref } from "vue";
import * as routing from "vue-router";
import { USES_HASH, ask, countVisit } from "./shop.js";

const link = (to, text) => h(routing.RouterLink, { to }, () => text);
const missing = () => h("h1", "Page not found");

function useList(name) {
  const list = reactive({ rows: [], next: 1, isBusy: false });
  async function more() {
    if (list.isBusy || !list.next) return;
    list.isBusy = true;
    const { rows, next } = await ask(`${name}?page=${list.next}`);
    Object.assign(list, { rows: [...list.rows, ...rows], next, isBusy: false });
  }
  onMounted(more);
  return [list, more];
}

function items() {
  const [list, more] = useList("items");
  return () => [
    h("h1", "Items"),
    list.rows.map(({ id, name }) => h("p", { class: "item" }, link(`/items/${id}`, name))),
    list.next && h("button", { class: "more", disabled: list.isBusy, onClick: more }, "Load more"),
  ];
}

// Unlike React's list, this one has a box of its own, and listens for its scrolling.
function news() {
  const [list, more] = useList("news");
  const onScroll = ({ target: box }) =>
    box.scrollHeight - box.scrollTop - box.clientHeight < 20 && more();
  const rows = () => list.rows.map(({ name }) => h("p", { class: "story" }, name));
  return () => [
    h("h1", "News"),
    h("div", { style: "height: 200px; overflow: auto", onScroll }, rows()),
  ];
}

function item() {
  const found = ref();
  ask(`items/${routing.useRoute().params.id}`).then((value) => (found.value = value));
  return () => {
    if (found.value === undefined) return h("p", "Loading…");
    if (found.value === null) return missing();
    return [h("h1", found.value.name), h("p", { class: "price" }, found.value.price)];
  };
}

const router = routing.createRouter({
  history: USES_HASH ? routing.createWebHashHistory() : routing.createWebHistory(),
  routes: [
    { path: "/", component: { render: () => [h("h1", "The shop"), link("/gone", "Offers")] } },
    { path: "/items", component: { setup: items } },
    { path: "/items/:id", component: { setup: item } },
    { path: "/news", component: { setup: news } },
    { path: "/about", component: () => import("./vue-about.js") },
    { path: "/:rest(.*)", component: { render: missing } },
  ],
});
const MENU = { "/": "Home", "/items": "Items", "/news": "News", "/about#hours": "Hours" };
const render = () => [
  h("nav", Object.entries(MENU).map(([to, text]) => link(to, text))),
  h("main", h(routing.RouterView)),
];
countVisit();
createApp({ render }).use(router).mount("#app");
