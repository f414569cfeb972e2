"""What counts as a temporary redirect, and as too many."""

from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip

MOST_REDIRECTS = 20
TEMPORARY_REDIRECTS = (302, 303, 307)
TOO_MANY = Skip(Reason.REDIRECT_LOOP, f"more than {MOST_REDIRECTS} redirects in a row lead here")
