"""Every rule. A false alarm is worse than a miss, so what the crawl skipped is never a fault."""

from sitewalk.audit.rule import Rule
from sitewalk.audit.rules import (
    anchors,
    broken,
    content,
    hreflang,
    indexing,
    links,
    repeats,
    structure,
    weight,
)

# In the order of `check`'s output.
OF_CHECK: tuple[type[Rule], ...] = (
    broken.BrokenLink,
    broken.BrokenAsset,
    anchors.MissingAnchor,
    broken.RedirectLoop,
    broken.InvalidUrl,
    broken.Blocked,
    broken.RedirectChain,
    structure.Orphan,
    repeats.Duplicate,
    broken.Trap,
)

BY_GROUP: dict[str, tuple[type[Rule], ...]] = {
    "check": OF_CHECK,
    "links": (
        links.RedirectedLink,
        links.TemporaryRedirect,
        links.MixedContent,
        links.LocalLink,
        links.Soft404,
        structure.DeepPage,
    ),
    "indexing": (
        indexing.BadCanonical,
        indexing.NoindexInSitemap,
        indexing.BadSitemapEntry,
        hreflang.BadHreflang,
        indexing.InvalidJsonLd,
    ),
    "content": (
        content.MissingTitle,
        repeats.DuplicateTitle,
        content.LongTitle,
        content.MissingDescription,
        repeats.DuplicateDescription,
        content.MissingH1,
        content.SeveralH1,
        content.ThinPage,
        repeats.NearDuplicate,
        content.MissingAlt,
        content.MissingLang,
    ),
    "weight": (weight.SlowPage, weight.HeavyImage, weight.HeavyPage),
}
BY_ID = {rule.id: rule for group in BY_GROUP.values() for rule in group}
