"""Every rule. A false alarm is worse than a miss, so what the crawl skipped is never a fault."""

from sitewalk.audit.rule import Rule
from sitewalk.audit.rules import anchors, broken, structure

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
    structure.Duplicate,
    broken.Trap,
)
