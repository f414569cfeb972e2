"""The template of a site whose pages are still arriving."""

from sitewalk.content.reading import Content, read_content
from sitewalk.content.selection import NO_SELECTORS
from sitewalk.content.template.learning import learn_template
from sitewalk.content.template.places import Template
from sitewalk.content.template.sample import Sample
from sitewalk.web.bodies import unpack
from sitewalk.web.results import StoredPage

_GROWTH = 1.5  # it learns again each time that the site has grown by so much


class GrowingTemplate:
    """It holds its own sample, so that it outlives the crawl, and learns only when it is asked."""

    def __init__(self, sample_size: int) -> None:
        self._sample: Sample[StoredPage] = Sample(sample_size)
        self._template = Template()
        self._pages = self._pages_when_learnt = 0

    def offer(self, packed: StoredPage) -> None:
        """The page's body is still compressed."""
        self._sample.offer(packed.url, packed)
        self._pages += 1

    def read(self, page: StoredPage) -> Content:
        """A page's own content, by the pages that have come so far."""
        if self._pages >= _GROWTH * self._pages_when_learnt:
            self._pages_when_learnt = self._pages
            pages = (each._replace(body=unpack(each.body)) for each in self._sample.pages())
            self._template = learn_template(pages)
        return read_content(page, self._template, NO_SELECTORS)
