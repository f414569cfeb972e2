// spider-rs with its defaults. Arguments: the folder that holds node_modules, and the start URL.
const [folder, start] = process.argv.slice(2);
const { Website } = require(`${folder}/node_modules/@spider-rs/spider-rs`);

const site = new Website(start).build();
site.crawl().then(() => console.log(site.getLinks().length));
