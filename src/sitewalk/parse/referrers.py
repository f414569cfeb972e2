"""The referrer policies that a page sets, in its headers, its head and on single elements."""

from sitewalk.parse.document import Element
from sitewalk.parse.references import References
from sitewalk.web.headers import Headers
from sitewalk.web.referrers import DEFAULT_POLICY, POLICIES, policies_in

# One selector a tag, since each is then answered from an index.
_WITH_OWN_POLICY = ("img[referrerpolicy]", "script[referrerpolicy]", "link[referrerpolicy]")
_OLD_NAMES = {  # which only a `meta` element may use
    "never": "no-referrer",
    "default": DEFAULT_POLICY,
    "always": "unsafe-url",
    "origin-when-crossorigin": "origin-when-cross-origin",
}


def referrer_policies(
    references: References, headers: Headers, embeds: list[tuple[Element, str, str]]
) -> tuple[tuple[str, str], ...]:
    """Pairs of an embed's URL and a policy, of which the last counts. "" stands for any URL."""
    document = references.document
    pairs = [("", name) for name in policies_in(headers)]
    for meta in document.select("meta[name=referrer i]"):
        name = (meta.attr("content") or "").strip().lower()
        pairs.append(("", _OLD_NAMES.get(name, name)))
    if any(map(document.select_one, _WITH_OWN_POLICY)):
        of_pictures = {each.parent: each for each in document.select("picture > img")}
        for element, _, href in embeds:
            owner = of_pictures.get(element.parent, element)  # a `source` has its image's policy
            if (policy := owner.attr("referrerpolicy")) and (url := references.targets[href]):
                pairs.append((url, policy))
    if not pairs:
        return ()
    named = ((url, policy.strip().lower()) for url, policy in pairs)
    return tuple(pair for pair in named if pair[1] in POLICIES)
