"""The templates of a crawl's sites."""

from collections import defaultdict

from sitewalk.content.template.learning import learn_template
from sitewalk.content.template.places import Template
from sitewalk.content.template.sample import SAMPLE_SIZE, Sample
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.system.processes import rare_collections
from sitewalk.urls.parts import site_of


def samples_by_site(reader: Reader, size: int = SAMPLE_SIZE) -> dict[str, Sample[int]]:
    """Of the pages' ids."""
    samples: dict[str, Sample[int]] = defaultdict(lambda: Sample(size))
    for id, url in listings.page_urls(reader):
        samples[site_of(url)].offer(url, id)
    return samples


class Templates:
    """Each is learnt when it is first needed."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._learnt: dict[str, Template] = {}
        self._samples = samples_by_site(reader)

    def of(self, site: str) -> Template:
        if site not in self._learnt:
            pages = map(self._reader.page, self._samples[site].pages())
            with rare_collections():
                self._learnt[site] = learn_template(map(self._reader.load, pages))
        return self._learnt[site]

    def by_site(self) -> dict[str, Template]:
        """A running crawl may reach another site meanwhile, which gets an empty template."""
        return defaultdict(Template, {site: self.of(site) for site in self._samples})
