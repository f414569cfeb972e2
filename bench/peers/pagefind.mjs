// Asks Pagefind through its own script. Arguments: the folder of its index, and the queries.
// Prints, as JSON, the first five URLs for each query.
import { readFile } from "node:fs/promises";

const [folder, ...queries] = process.argv.slice(2);
globalThis.fetch = async (url) => new Response(await readFile(new URL(url, "file:///")));
const script = await readFile(`${folder}/pagefind.js`, "base64");
const pagefind = await import(`data:text/javascript;base64,${script}`);
await pagefind.options({ basePath: `${folder}/`, baseUrl: "/" });

const answers = [];
for (const query of queries) {
  const { results } = await pagefind.search(query);
  answers.push(await Promise.all(results.slice(0, 5).map(async (hit) => (await hit.data()).url)));
}
console.log(JSON.stringify(answers));
