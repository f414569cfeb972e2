"""A lean Scrapy spider that follows a site's links and keeps nothing."""

import sys
from urllib.parse import urljoin

import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse

START = sys.argv[1]
ROOT = urljoin(START, "/")


class Spider(scrapy.Spider):
    name = "lean"
    start_urls = (START,)

    def __init__(self):
        super().__init__()
        self.seen = {START}

    def parse(self, response):
        if not isinstance(response, HtmlResponse):
            return
        for href in {href.partition("#")[0] for href in response.xpath("//a/@href").getall()}:
            url = urljoin(response.url, href)
            if url.startswith(ROOT) and url not in self.seen:
                self.seen.add(url)
                yield scrapy.Request(url, dont_filter=True)


process = CrawlerProcess(
    {
        "LOG_LEVEL": "ERROR",
        "CONCURRENT_REQUESTS": 16,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "DOWNLOAD_DELAY": 0,
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Spider)
process.start()
