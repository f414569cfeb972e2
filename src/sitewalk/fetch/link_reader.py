"""Reads a body for its links as a crawl's options ask, whether it has just come or is stored."""

from sitewalk.parse.followed_links import LinkChooser
from sitewalk.parse.page import read_page
from sitewalk.parse.resolver import Resolver
from sitewalk.parse.style_sheets import read_style_sheet
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.web.headers import Headers
from sitewalk.web.links import EMBEDS, Links, not_among
from sitewalk.web.results import PageFacts


class LinkReader:
    def __init__(self, plan: Plan) -> None:
        self._forms = plan.watches_session
        self._assets = plan.settings.reads_assets
        self._files = plan.settings.files
        self._follow = LinkChooser(plan.settings.follow) if plan.settings.follow else None
        self._resolver = Resolver(preview_mapper(plan), keeps_routes=plan.settings.render)

    def page(self, url: str, body: bytes, headers: Headers) -> tuple[PageFacts, list[Links]]:
        return read_page(
            url,
            body,
            headers,
            self._resolver,
            forms=self._forms,
            assets=self._assets,
            files=self._files,
            follow=self._follow,
        )

    def embeds_before_rendering(
        self, url: str, headers: Headers, body: bytes, of_dom: list[Links]
    ) -> list[Links]:
        """Those that scripts took out. A WARC replays the page as it was sent, and needs them."""
        return not_among(of_dom, self.page(url, body, headers)[1], EMBEDS) if self._files else []

    def style_sheet(self, url: str, body: bytes, headers: Headers) -> list[Links]:
        return read_style_sheet(url, body, headers, self._resolver, files=self._files)
