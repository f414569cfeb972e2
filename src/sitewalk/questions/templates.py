"""The templates of a crawl's sites."""

from collections import defaultdict

from sitewalk.content.template.learning import learn_template
from sitewalk.content.template.places import Template
from sitewalk.content.template.sample import Sample
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.system.processes import rare_collections
from sitewalk.urls.parts import site_of


class Templates:
    """Each is learnt when it is first needed."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._learnt: dict[str, Template] = {}
        self._samples: dict[str, Sample[int]] = defaultdict(Sample)
        for id, url in listings.page_urls(reader):
            self._samples[site_of(url)].offer(url, id)

    def of(self, site: str) -> Template:
        if site not in self._learnt:
            pages = map(self._reader.page, self._samples[site].pages())
            with rare_collections():
                self._learnt[site] = learn_template(map(self._reader.load, pages))
        return self._learnt[site]

    def by_site(self) -> dict[str, Template]:
        """A running crawl may reach another site meanwhile, which gets an empty template."""
        return defaultdict(Template, {site: self.of(site) for site in self._samples})
