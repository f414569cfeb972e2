import { h } from "vue";

export default {
  render: () => [
    h("h1", "About"),
    h("h2", { id: "hours" }, "Hours"),
    h("p", "We open at nine on weekdays."),
  ],
};
