"""Takes out of a page what its visitors do not see."""

from sitewalk.parse.document import Element
from sitewalk.parse.visible import unseen_elements

_LONGEST_NOTICE = 300  # more in a `noscript` is the page itself, for those who run no scripts


def remove_unseen(root: Element) -> None:
    for source in root.select("script[type^='math/tex']"):  # MathJax draws it as a formula
        formula = Element("span", {"class": "math"})
        formula.text = rf"\({source.text}\)"
        source.replace_with(formula)
    for element in unseen_elements(root):
        element.extract()
    for element in root.select("noscript, dialog:not([open])"):
        if element.tag == "dialog" or len(element.text) <= _LONGEST_NOTICE:
            element.extract()
